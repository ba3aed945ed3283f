/** A launcher for a test to kill. It prints the URL of its engine. */
import { launchEngine } from "../../src/index.js";
import { theatre } from "./theatre.js";

const engine = await launchEngine({ scenario: theatre(), controls: ["remote", "cpu"] });
console.log(engine.url);
