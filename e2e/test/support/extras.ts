/** Programs that some tests need beyond Node. */
import { execaSync } from "execa";

/** Skips the test unless all are installed. */
export function needPrograms({ skip }, ...names) {
  const missing = names.filter((name) => execaSync(name, ["--version"], { reject: false }).failed);
  skip(missing.length > 0, `Install ${missing.join(" and ")}.`);
}
