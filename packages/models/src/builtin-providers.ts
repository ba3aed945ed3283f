/** The chat providers built into pi, each loaded alone. A test holds the list to pi's own. */
import type { Provider } from "@earendil-works/pi-ai";

const MODULES: Record<string, () => Promise<object>> = {
  "amazon-bedrock": () => import("@earendil-works/pi-ai/providers/amazon-bedrock"),
  "ant-ling": () => import("@earendil-works/pi-ai/providers/ant-ling"),
  anthropic: () => import("@earendil-works/pi-ai/providers/anthropic"),
  azure: () => import("@earendil-works/pi-ai/providers/azure"),
  baseten: () => import("@earendil-works/pi-ai/providers/baseten"),
  cerebras: () => import("@earendil-works/pi-ai/providers/cerebras"),
  "cloudflare-ai-gateway": () => import("@earendil-works/pi-ai/providers/cloudflare-ai-gateway"),
  "cloudflare-workers-ai": () => import("@earendil-works/pi-ai/providers/cloudflare-workers-ai"),
  deepseek: () => import("@earendil-works/pi-ai/providers/deepseek"),
  fireworks: () => import("@earendil-works/pi-ai/providers/fireworks"),
  "github-copilot": () => import("@earendil-works/pi-ai/providers/github-copilot"),
  google: () => import("@earendil-works/pi-ai/providers/google"),
  "google-vertex": () => import("@earendil-works/pi-ai/providers/google-vertex"),
  groq: () => import("@earendil-works/pi-ai/providers/groq"),
  huggingface: () => import("@earendil-works/pi-ai/providers/huggingface"),
  "kimi-coding": () => import("@earendil-works/pi-ai/providers/kimi-coding"),
  meta: () => import("@earendil-works/pi-ai/providers/meta"),
  minimax: () => import("@earendil-works/pi-ai/providers/minimax"),
  "minimax-cn": () => import("@earendil-works/pi-ai/providers/minimax-cn"),
  mistral: () => import("@earendil-works/pi-ai/providers/mistral"),
  moonshotai: () => import("@earendil-works/pi-ai/providers/moonshotai"),
  "moonshotai-cn": () => import("@earendil-works/pi-ai/providers/moonshotai-cn"),
  nvidia: () => import("@earendil-works/pi-ai/providers/nvidia"),
  openai: () => import("@earendil-works/pi-ai/providers/openai"),
  "openai-codex": () => import("@earendil-works/pi-ai/providers/openai-codex"),
  opencode: () => import("@earendil-works/pi-ai/providers/opencode"),
  "opencode-go": () => import("@earendil-works/pi-ai/providers/opencode-go"),
  openrouter: () => import("@earendil-works/pi-ai/providers/openrouter"),
  "qwen-token-plan": () => import("@earendil-works/pi-ai/providers/qwen-token-plan"),
  "qwen-token-plan-cn": () => import("@earendil-works/pi-ai/providers/qwen-token-plan-cn"),
  "qwen-token-plan-individual": () =>
    import("@earendil-works/pi-ai/providers/qwen-token-plan-individual"),
  "qwen-token-plan-individual-cn": () =>
    import("@earendil-works/pi-ai/providers/qwen-token-plan-individual-cn"),
  radius: () => import("@earendil-works/pi-ai/providers/radius"),
  together: () => import("@earendil-works/pi-ai/providers/together"),
  "vercel-ai-gateway": () => import("@earendil-works/pi-ai/providers/vercel-ai-gateway"),
  xai: () => import("@earendil-works/pi-ai/providers/xai"),
  xiaomi: () => import("@earendil-works/pi-ai/providers/xiaomi"),
  "xiaomi-token-plan-ams": () => import("@earendil-works/pi-ai/providers/xiaomi-token-plan-ams"),
  "xiaomi-token-plan-cn": () => import("@earendil-works/pi-ai/providers/xiaomi-token-plan-cn"),
  "xiaomi-token-plan-sgp": () => import("@earendil-works/pi-ai/providers/xiaomi-token-plan-sgp"),
  zai: () => import("@earendil-works/pi-ai/providers/zai"),
  "zai-coding-cn": () => import("@earendil-works/pi-ai/providers/zai-coding-cn"),
};

export const BUILTIN_PROVIDERS = Object.keys(MODULES);

/** Loads the provider's catalogue. Its SDK is loaded by the first request. */
export async function builtinProvider(id: string): Promise<Provider | undefined> {
  if (!BUILTIN_PROVIDERS.includes(id)) return undefined;
  const exported = Object.entries((await MODULES[id]?.()) ?? {});
  // The module of `google-vertex` exports `googleVertexProvider`, and so on.
  const factoryName = `${id.replaceAll("-", "")}provider`;
  return exported.find(([name]) => name.toLowerCase() === factoryName)?.[1]();
}
