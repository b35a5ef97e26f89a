import { isInside } from '@rondo/workflow/portable'
import type { Access, Rule } from './backend.ts'

/** The rule that decides for `path`. Of two with the same path, that is the later. */
export function ruleFor(rules: readonly Rule[], path: string): Rule | undefined {
  let found: Rule | undefined
  for (const rule of rules) if (isInside(path, rule.path) && rule.path.length >= (found?.path.length ?? 0)) found = rule
  return found
}

export const accessOf = (rules: readonly Rule[], path: string): Access => ruleFor(rules, path)?.access ?? 'none'

export const rulesFor = (access: Access, paths: readonly string[]): Rule[] => paths.map(path => ({ path, access }))

/** Outer rules first. Of two with the same path, only the later. */
export const inOrder = (rules: readonly Rule[]): Rule[] =>
  [...new Map(rules.map(rule => [rule.path, rule])).values()].sort((a, b) => a.path.length - b.path.length)

/** In order, and without the rules that change nothing. */
export function simplify(rules: readonly Rule[]): Rule[] {
  const kept: Rule[] = []
  for (const rule of inOrder(rules)) if (rule.access !== accessOf(kept, rule.path)) kept.push(rule)
  return kept
}

/** Those of `paths` that are inside no other. */
export const outermost = (paths: string[]): string[] =>
  paths.filter(path => !paths.some(other => other !== path && isInside(path, other)))
