// In a journaled run, the clock and the random numbers follow from the outcome last delivered, so a replay reads the same
// values. Every such patch is in this file.

/** Replaces `Date` and `Math.random`. Gives the function that moves both to the next outcome. */
export function takeOverChance(seed: number): (cause: number, at: number) => void {
  let now = 0
  let state = 0

  const RealDate = Date
  const FixedDate = new Proxy(RealDate, {
    apply: () => new RealDate(now).toString(),
    construct: (target, values, subclass) =>
      Reflect.construct(target, values.length > 0 ? values : [now], subclass) as Date,
  })
  RealDate.now = () => now
  RealDate.prototype.constructor = globalThis.Date = FixedDate

  // Without a date, a formatter reads the real clock by itself.
  const formatter = Intl.DateTimeFormat.prototype
  const { format, formatToParts } = Object.getOwnPropertyDescriptors(formatter)
  Object.defineProperties(formatter, {
    format: {
      get(this: Intl.DateTimeFormat) {
        return (date: Date | number = now) => format.get?.call(this)(date)
      },
    },
    formatToParts: {
      value(this: Intl.DateTimeFormat, date: Date | number = now) {
        return formatToParts.value?.call(this, date)
      },
    },
  })

  // SplitMix32.
  function next(): number {
    state = (state + 0x9e3779b9) | 0
    return scramble(state)
  }
  Math.random = () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53

  return (cause, at) => {
    now = at
    state = scramble(seed ^ scramble(cause))
  }
}

function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad)
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97)
  return bits ^ (bits >>> 15)
}
