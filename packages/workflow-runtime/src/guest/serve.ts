import { REALM } from './realm.embed.ts'
import type * as Realm from './realm/guest.ts'

/** Starts a guest in this thread or process, for one run. Gives the function that takes each batch from the host. */
export function serve(post: (batch: string) => void): (batch: string) => void {
  const vm = process.getBuiltinModule('node:vm')
  const context = vm.createContext(vm.constants.DONT_CONTEXTIFY)

  const unhandled = new Map<Promise<unknown>, unknown>()
  process.on('unhandledRejection', (reason, promise) => unhandled.set(promise, reason))
  process.on('rejectionHandled', promise => unhandled.delete(promise))

  // The hooks are made inside the context, so that what they give a script passes `instanceof` there.
  const { createGuest } = vm.runInContext(REALM, context, { filename: 'rondo:hooks' }) as typeof Realm
  return createGuest({
    post,
    evaluate: (source, options) => vm.runInContext(source, context, { ...options, displayErrors: false }) as unknown,
    // A tick that is queued from a microtask runs only when no microtask is left.
    drain: () => new Promise(resolve => queueMicrotask(() => process.nextTick(resolve))),
    unhandled: () => new Promise(resolve => setImmediate(() => resolve([...unhandled.values()]))),
    now: () => process.uptime() * 1000,
  })
}
