/** What `rondo doctor` found out about one thing. */
export interface Finding {
  /** `failed` stops Rondo working, a `warning` stops one feature, and what is `absent` is optional. */
  status: 'ok' | 'absent' | 'warning' | 'failed'
  detail: string
  /** Present unless the status is `ok` and nothing would be better. */
  remedy?: string
  /** The parts that it was tried in. */
  rows?: (Finding & { name: string })[]
}
