// The library, and what only Rondo's own fronts use of it.
export type { Host } from './host.ts'
export * from './library/index.ts'
export { createRondo, type LocalRondo } from './library/rondo.ts'
