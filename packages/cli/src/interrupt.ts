import { EXIT_CODES } from './exit.ts'
import { note } from './terminal.ts'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
/** One Ctrl-C arrives twice under a launcher such as `npm start`: from the terminal, and passed on. */
const ECHO_MS = 250

/** The first interrupt asks for a clean end, and a second one ends the process at once. */
export class Interrupt {
  readonly #abort = new AbortController()
  readonly signal = this.#abort.signal
  readonly #doing: string
  #at = 0

  /** @param doing says what the first interrupt does. If it is empty, nothing is said. */
  constructor(doing = 'Cancelling.') {
    this.#doing = doing
  }

  /** An interrupt that the process's signals raise. Until there is one, they end the process as usual. */
  static fromSignals(doing?: string): Interrupt {
    const interrupt = new Interrupt(doing)
    for (const name of SIGNALS) process.on(name, () => interrupt.raise(name))
    return interrupt
  }

  raise(cause: string): void {
    if (!this.signal.aborted) {
      this.#at = performance.now()
      if (this.#doing) note(`${this.#doing} Press Ctrl-C again to quit at once.`)
      this.#abort.abort(`interrupted by ${cause}`)
    } else if (performance.now() - this.#at > ECHO_MS) process.exit(EXIT_CODES.cancelled)
  }
}
