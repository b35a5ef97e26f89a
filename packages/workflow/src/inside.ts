/** Whether `path` is `folder` or below it. Both are normal, and both are absolute or both relative. */
export const isInside = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(folder === '/' ? '/' : `${folder}/`)
