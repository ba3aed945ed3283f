/**
 * `npm run docs`: writes the libraries' API reference into docs/api/, from their source. Given a
 * folder, it also writes their declarations there, laid out as the repository is. Most of the time
 * goes in loading the source, so both come from one loading.
 */
import { join } from "node:path";
import { Application, Converter, ReflectionKind, TypeScript as ts } from "typedoc";
import { LIBRARIES, manifestOf } from "./libraries.js";
import { fail, ROOT } from "./shell.js";

const [declarationDir] = process.argv.slice(2);
const NOT_PUBLIC = /^@lgeneral-bench\/(core|\w+\/internal)\b/;

/** Each entry point's source file, and the name under which it is imported. */
const entries = LIBRARIES.flatMap((folder) => {
  const { name, exports } = manifestOf(folder);
  return Object.entries(exports).flatMap(([path, { "@lgeneral-bench/source": source }]) =>
    source?.match(/\.tsx?$/) ? { file: join(ROOT, folder, source), name: join(name, path) } : [],
  );
});

const app = await Application.bootstrapWithPlugins({
  options: join(ROOT, "scripts", "typedoc.json"),
});
const program = ts.createProgram(
  entries.map(({ file }) => file),
  {
    ...app.options.getCompilerOptions(app.logger),
    noEmit: false,
    // `npm run typecheck` does that.
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: ROOT,
    declarationDir,
  },
);

if (declarationDir) {
  const { diagnostics } = program.emit();
  if (diagnostics.length > 0) fail(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
}

app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
  const symbol = context.getSymbolFromReflection(reflection);
  // TypeDoc would take the comment that opens an index file for that of its first export.
  if (symbol && reflection.parent?.kindOf(ReflectionKind.Module)) {
    reflection.comment = context.getComment(symbol, reflection.kind);
  }
});
const project = app.converter.convert(
  entries.flatMap(({ file, name }) => {
    const sourceFile = program.getSourceFile(file);
    return sourceFile && !NOT_PUBLIC.test(name) ? { displayName: name, program, sourceFile } : [];
  }),
);
await app.generateOutputs(project);
if (app.logger.hasErrors()) process.exitCode = 1;
