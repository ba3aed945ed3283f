/** `npm run docs`: writes the libraries' API reference into docs/api/, from their source. */
import { join } from "node:path";
import { Application, Converter, ReflectionKind } from "typedoc";
import { LIBRARIES, manifestOf } from "./libraries.js";
import { ROOT } from "./shell.js";

/** @param {string} entry */
const isPublic = (entry) => !/^@lgeneral-bench\/(core|\w+\/internal)\b/.test(entry);

/** The name under which each entry point is imported, by its source file. */
const importNames = new Map(
  LIBRARIES.flatMap((folder) => {
    const { name, exports } = manifestOf(folder);
    return Object.entries(exports).flatMap(([path, { "@lgeneral-bench/source": source }]) =>
      source?.match(/\.tsx?$/) && isPublic(join(name, path))
        ? [[join(ROOT, folder, source), join(name, path)]]
        : [],
    );
  }),
);

const app = await Application.bootstrapWithPlugins({
  options: join(ROOT, "scripts", "typedoc.json"),
  entryPoints: [...importNames.keys()],
});
app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
  const symbol = context.getSymbolFromReflection(reflection);
  if (!symbol) return;
  if (reflection.parent?.isProject()) {
    const file = symbol.declarations?.[0]?.getSourceFile().fileName ?? "";
    reflection.name = importNames.get(file) ?? reflection.name;
  } else if (reflection.parent?.kindOf(ReflectionKind.Module)) {
    // TypeDoc would take the comment that opens an index file for that of its first export.
    reflection.comment = context.getComment(symbol, reflection.kind);
  }
});
const project = await app.convert();
if (project) await app.generateOutputs(project);
if (!project || app.logger.hasErrors()) process.exitCode = 1;
