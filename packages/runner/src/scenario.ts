/** A scenario by any name that a user may give it. It loads nothing else of the runner. */
export { openScenario } from "@lgeneral-bench/env/scenario";
