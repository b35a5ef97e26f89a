// The part of the seam that needs neither Node nor a library, so that code for a guest can include it.
export * from './error.ts'
export * from './inside.ts'
export * from './json.ts'
export * from './text.ts'
export * from './waits.ts'
