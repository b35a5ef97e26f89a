// The control for git-guard.long.test.ts. It tests git, and none of Rondo.
import { expect, test } from 'vitest'
import { PLANTS } from './plants.ts'
import { repository } from './repositories.ts'

test.each(Object.entries(PLANTS))('with no guard, %s makes git run a program', (_, [prepare, plant, use]) => {
  const repo = repository(prepare)
  repo.sh(plant)
  repo.attempt(use)
  expect(repo.ran()).toBe(true)
})
