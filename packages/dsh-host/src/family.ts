// Providers release models faster than adapters list them, and a new model takes the settings of its nearest kin.

/** Larger numbers in an id are dates and sizes. */
const MAX_VERSION = 99

function parse(id: string) {
  const numbers = (id.match(/\d+/g) ?? []).map(Number).filter(number => number <= MAX_VERSION)
  const [major = Infinity, minor = 0] = numbers
  return { id, words: [...(id.toLowerCase().match(/[a-z]+/g) ?? [])], major, minor }
}

/**
 * The one of `listed` that `id` is most like: of the same maker's name, then of the latest generation that is not
 * after its own, then with the same words, then the latest. Undefined if none begins with the same word, or if `id`
 * has neither a version nor a second word in common, and so is more likely a mistake.
 */
function nearestKin(id: string, listed: readonly string[]): string | undefined {
  if (listed.includes(id)) return id
  // OpenAI names a fine-tuned model ft:<base>:<owner>:….
  const wanted = parse(/^ft:([^:]+)/.exec(id)?.[1] ?? id)
  const ranked = listed
    .map(parse)
    .filter(({ words }) => words[0] !== undefined && words[0] === wanted.words[0])
    .flatMap(({ id, words, major, minor }) => {
      const shared = wanted.words.filter(word => words.includes(word)).length
      if (wanted.major === Infinity && shared < 2) return []
      const generation = major <= wanted.major && major < Infinity ? major : -1
      // At a router, the first word is the maker and the second is the line of models.
      const line = id.includes('/') && words[1] === wanted.words[1] ? 1 : 0
      return { id, rank: [line, generation, shared, -words.length, minor, -id.length] }
    })
  const order = (a: number[], b: number[]) => a.map((value, at) => (b[at] ?? 0) - value).find(Boolean) ?? 0
  return ranked.sort((a, b) => order(a.rank, b.rank))[0]?.id
}

/** As {@link nearestKin}. OpenRouter also has makers that are new, so its own `auto` stands for those. */
export const settingsModelFor = (id: string, listed: readonly string[]): string | undefined =>
  nearestKin(id, listed) ?? (id.includes('/') ? listed.find(each => each === 'openrouter/auto') : undefined)

/** Whether `id` is listed or no older than its nearest kin. An older one that is not listed has been retired. */
export function isCurrent(id: string, listed: readonly string[]): boolean {
  const kin = nearestKin(id, listed)
  if (kin === undefined) return false
  const [own, other] = [parse(id), parse(kin)]
  return own.major === other.major ? own.minor >= other.minor : own.major > other.major
}
