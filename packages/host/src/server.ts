// The server at `--base-url`: which of its models a host uses, and the limits that the host keeps to.
import type { Server, Window } from '@rondo/dsh-host/server/route'
import { oneLine } from '@rondo/workflow'
import type { Network } from './network.ts'
import { badInput, type Notice } from './refusal.ts'
import { askServer, besideApi, factsOf, type ModelFacts, type ServerFacts, type ServerKind } from './server-facts.ts'

/** What dsh calls it. */
export const SERVER_ROUTE = 'custom'
/** Small, because a server that is sent too much may drop the start of the prompt without a word. */
const ASSUMED_WINDOW = 32_768
/** A router's model may write far less than it reads, and refuse a request for more. */
const ASSUMED_OUTPUT = 8192
/** In less, an agent spends its time on compacting. */
const GOOD_WINDOW = 8192
const ASK_MS = 3000
const LOAD_MS = 10 * 60_000
/** On a CPU, reading a long prompt takes minutes, and Ollama sends a tool call only once it is whole. */
export const SILENCE_MS = 20 * 60_000
/** While one agent runs a tool, another has its slot. More would only push each other out of the server's cache. */
const AGENTS_PER_SLOT = 2
/** Ollama does not tell its slots, and has one by default. */
const AGENTS_ON_OLLAMA = 4

const REMEDIES: Record<ServerKind | 'other', string> = {
  'llama.cpp': 'For more, start llama-server with a larger --ctx-size, such as 32768, or a smaller --parallel.',
  Ollama: 'For more, start it as `OLLAMA_CONTEXT_LENGTH=32768 ollama serve`, or raise the context length in its app.',
  'LM Studio': 'For more, load the model in LM Studio with a larger context length, such as 32768.',
  vLLM: 'For more, start vLLM with a larger --max-model-len.',
  other: 'For more, raise the context length on the server, and give its size as --context-window.',
}

export interface ServerTerms {
  network: Network
  notice: Notice
  signal: AbortSignal
  key: string | undefined
  /** From `--context-window`. */
  contextWindow: number | undefined
  /** Whether it may be made to load a model, as the first request would. */
  loads: boolean
}

export class ModelServer implements Server {
  readonly route = SERVER_ROUTE
  silenceMs = SILENCE_MS
  #facts: ServerFacts
  readonly #terms: ServerTerms
  /** By model. One is asked for again after the model's first answer, if the server could not tell before. */
  readonly #asked = new Map<string, { facts: Promise<ModelFacts | undefined>; again: boolean }>()

  /** It is not asked anything until it has to be. */
  constructor(baseUrl: string, terms: ServerTerms) {
    this.#facts = { baseUrl }
    this.#terms = terms
  }

  get facts(): ServerFacts {
    return this.#facts
  }

  get mayCut(): boolean {
    const { kind, models = [] } = this.#facts
    // Routers list windows, and may answer from models that count differently.
    return kind ? kind === 'Ollama' || kind === 'LM Studio' : !models.some(({ window }) => window)
  }

  get remedy(): string {
    return REMEDIES[this.#facts.kind ?? 'other']
  }

  /**
   * Finds the API's address and the model to use, which is the only one, or the only one loaded, unless it is named.
   * @throws WorkflowError if there is no such model.
   */
  async meet(named: string | undefined): Promise<string> {
    this.#facts = await this.#ask(named)
    const model = named ?? onlyModel(this.#facts)
    const { kind, models = [] } = this.#facts
    // Others take names that they do not list.
    if ((kind === 'Ollama' || kind === 'vLLM') && !factsOf(this.#facts, model))
      throw badInput(`${nameOf(this.#facts)} has no model "${oneLine(model, 100)}". ${describeModels(models)}`)
    const facts = this.#loaded(model)
    this.#asked.set(model, { facts, again: true })
    const [told, flag] = [(await facts)?.window ?? Infinity, this.#terms.contextWindow ?? 0]
    const has = `${nameOf(this.#facts)} gives ${model} a context window of ${told.toLocaleString('en-US')} tokens`
    if (flag > told) this.warn(`${has}, so that holds, and not --context-window. ${this.remedy}`)
    else if (told < GOOD_WINDOW) this.warn(`${has}, which leaves an agent little room. ${this.remedy}`)
    return model
  }

  async windowOf(model: string): Promise<Window> {
    const asked = this.#asked.get(model) ?? { facts: this.#askAgain(model), again: true }
    this.#asked.set(model, asked)
    const { window: told, maxOutput } = (await asked.facts) ?? {}
    const flag = this.#terms.contextWindow
    if (flag && flag <= (told ?? flag)) return { tokens: flag, from: 'flag', maxOutput }
    if (!told) return { tokens: ASSUMED_WINDOW, from: 'assumed' }
    return { tokens: told, from: 'server', maxOutput: maxOutput ?? (this.#facts.kind ? undefined : ASSUMED_OUTPUT) }
  }

  answered(model: string): void {
    const asked = this.#asked.get(model)
    if (!asked?.again) return
    const mayTell = this.#facts.kind !== undefined || this.#facts.absent
    const facts = asked.facts.then(known => (known?.window || !mayTell ? known : this.#askAgain(model)))
    this.#asked.set(model, { facts, again: false })
  }

  /** How many agents suit it, or undefined for any number. */
  agentsFor(model: string): number | undefined {
    const { slots, loaded } = factsOf(this.#facts, model) ?? {}
    // A model of Ollama's cloud is never loaded.
    return slots ? slots * AGENTS_PER_SLOT : this.#facts.kind === 'Ollama' && loaded ? AGENTS_ON_OLLAMA : undefined
  }

  /** What has been learned, for a person. */
  async describe(model: string): Promise<string> {
    const { kind, models } = this.#facts
    const [{ tokens, from }, facts] = [await this.windowOf(model), factsOf(this.#facts, model)]
    const window = `a window of ${tokens.toLocaleString('en-US')} tokens`
    const untold = facts?.loaded === false ? 'its window is known once the model is loaded' : `${window} is assumed`
    const counted = (count: number | undefined, noun: string) => count && `${count} ${noun}${count > 1 ? 's' : ''}`
    const agents = this.agentsFor(model)
    return [
      kind,
      counted(models?.length, 'model'),
      from === 'assumed' ? untold : window,
      counted(facts?.slots, 'slot'),
      agents && `${agents} agents at once`,
    ]
      .filter(Boolean)
      .join(', ')
  }

  warn(text: string): void {
    this.#terms.notice(text, 'warning')
  }

  async #askAgain(model: string): Promise<ModelFacts | undefined> {
    const { baseUrl, kind, absent, models } = this.#facts
    // Anything else has told all that it will.
    if (kind ?? absent) {
      const facts = await this.#ask(model)
      if (facts.models ?? !models) this.#facts = { ...facts, baseUrl }
    }
    return this.#loaded(model)
  }

  /**
   * Ollama settles a model's window when it loads it, which a chat with no messages makes it do. One that another
   * program has loaded with a window of its own is loaded again, as our first request would cause.
   */
  async #loaded(model: string): Promise<ModelFacts | undefined> {
    const { baseUrl, kind } = this.#facts
    const listed = factsOf(this.#facts, model)
    if (kind === 'Ollama' && this.#terms.loads && listed) {
      if (!listed.loaded) this.#terms.notice(`Ollama is loading ${model}.`, 'info')
      await this.#fetch(besideApi(baseUrl, '/api/chat'), { model, messages: [], stream: false })
      const facts = await this.#ask(model)
      if (facts.models) this.#facts = facts
    }
    return factsOf(this.#facts, model)
  }

  #ask(model: string | undefined): Promise<ServerFacts> {
    return askServer(this.#facts.baseUrl, url => this.#fetch(url), model)
  }

  async #fetch(url: string, body?: object): Promise<{ status: number; body: unknown } | undefined> {
    const { network, key, signal } = this.#terms
    try {
      const response = await fetch(url, {
        ...(await network.initFor(url, body !== undefined)),
        ...(body && { method: 'POST', body: JSON.stringify(body) }),
        headers: {
          ...(key && { authorization: `Bearer ${key}` }),
          ...(body && { 'content-type': 'application/json' }),
        },
        signal: AbortSignal.any([signal, AbortSignal.timeout(body ? LOAD_MS : ASK_MS)]),
      })
      return { status: response.status, body: await response.json().catch(() => undefined) }
    } catch {
      return undefined // The first request meets the same fault, and reports it.
    }
  }
}

const nameOf = ({ kind, baseUrl }: ServerFacts) => `${kind ?? 'The server'} at ${new URL(baseUrl).host}`

export const describeModels = (models: ModelFacts[] = []): string =>
  models.length > 0 ? `It has ${oneLine(models.map(({ id }) => id).join(', '), 800)}.` : 'It has none yet.'

function onlyModel(facts: ServerFacts): string {
  const usable = facts.models?.filter(({ embeds }) => !embeds)
  const [only, another] = usable?.length === 1 ? usable : (usable?.filter(({ loaded }) => loaded) ?? [])
  if (only && !another) return only.id
  if (usable) throw badInput(`${nameOf(facts)} needs --model, to say which model to use. ${describeModels(usable)}`)
  throw badInput(
    facts.absent
      ? `${nameOf(facts)} does not answer, or is still starting. Start it, or check --base-url.`
      : `${nameOf(facts)} gives no list of its models, so --base-url needs --model. If it wants a key, set RONDO_API_KEY.`,
  )
}
