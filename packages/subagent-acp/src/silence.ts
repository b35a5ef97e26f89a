import type { ChildLink } from '@rondo/children'

/** Of the time after which the host ends a silent child. */
const SHARE = 0.9

/**
 * An agent may wait out a rate limit for hours without a word, and the host would blame the child for its silence. Just
 * before that, this finds out whether the agent answers at all.
 */
export class SilenceWatch {
  readonly #link: Pick<ChildLink, 'active'>
  readonly #afterMs: number
  readonly #probe: () => Promise<boolean>
  readonly #outage: () => void
  /** Set for as long as one silence lasts. */
  #timer?: NodeJS.Timeout

  constructor(link: Pick<ChildLink, 'active' | 'spec' | 'limits'>, probe: () => Promise<boolean>, outage: () => void) {
    this.#link = link
    this.#afterMs = SHARE * Math.max(link.limits.childIdleMs, link.spec.idleMs ?? 0)
    this.#probe = probe
    this.#outage = outage
  }

  /** In place of the link's own. */
  readonly active: ChildLink['active'] = now => {
    this.stop()
    this.#link.active(now)
    if (!now?.tool && !now?.waiting) this.#timer = setTimeout(() => void this.#inquire(), this.#afterMs).unref()
  }

  stop(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
  }

  async #inquire(): Promise<void> {
    const silence = this.#timer
    this.#link.active({ waiting: true })
    const answers = await this.#probe()
    if (this.#timer !== silence) return
    if (answers) this.#link.active()
    else this.#outage()
  }
}
