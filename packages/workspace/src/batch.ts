/** Makes of `task` a function that takes one item. Items that come while the task is at work share its next run. */
export function batched<T, R>(task: (items: T[]) => Promise<R>, most = Infinity): (item: T) => Promise<R> {
  let last: Promise<unknown> = Promise.resolve()
  let next: { items: T[]; done: Promise<R> } | undefined
  return item => {
    if (!next || next.items.length === most) {
      const items: T[] = []
      const done = last.then(() => {
        if (next?.items === items) next = undefined
        return task(items)
      })
      last = done.catch(() => undefined)
      next = { items, done }
    }
    next.items.push(item)
    return next.done
  }
}
