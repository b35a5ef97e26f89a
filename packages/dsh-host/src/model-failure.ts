import type { LlmFailure } from '@deepseek-ai/dsh-llm'

/** `AUTH (HTTP 401): Invalid key`. Some servers repeat the key that they refused, so what looks like one is masked. */
export function describeFailure({ code, status, message }: LlmFailure): string {
  return `${code}${status === undefined ? '' : ` (HTTP ${status})`}: ${message.replace(/\b(sk-|AIza)[\w-]{8,}/g, '$1…')}`
}
