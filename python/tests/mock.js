/** The scripted model, until stdin closes. Some ids misbehave. */
import { scriptedCall, startMock } from "../../packages/models/dist/mock/index.js";

const refusal = (message, code) => ({ status: 400, body: { error: { message, code } } });
let calls = 0;
let filled = 0;

const MODELS = {
  silent: () => ({ text: "Hm." }),
  writer: (request) => ({ text: JSON.stringify(scriptedCall(request)) }),
  "fails-once": () => (++calls === 6 ? refusal("No.", "bad_request") : undefined),
  "short-context": () => refusal("Too long.", "context_length_exceeded"),
  "fills-up": ({ messages }) =>
    messages.length > 2 && ++filled === 1
      ? refusal("Too long.", "context_length_exceeded")
      : undefined,
};

const mock = await startMock({
  keepRequests: false,
  reply: (request) => MODELS[request.body.model]?.(request),
});
console.log(mock.url);
process.stdin.on("close", () => process.exit()).resume();
