import { conform } from './conformance/harness.ts'

conform('ptc', import.meta.glob(['./conformance/*.ts', '!**/{harness,transport}.ts'], { eager: true }))
