// The row that checks dsh's services. Its modules have been checked by then, in load.ts.
import { checkDsh } from '../../dsh-host/src/check-dsh.ts'
import { noteVersion, refuse } from './load.ts'

export const name = 'rondo-check'
export const inject = ['tools', 'sandboxPolicy']

export function apply(ctx: Parameters<typeof checkDsh>[0]): void {
  try {
    checkDsh(ctx)
  } catch (error) {
    throw refuse((error as Error).message)
  }
  noteVersion()
}
