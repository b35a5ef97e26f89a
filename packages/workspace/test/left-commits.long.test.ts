import { readdirSync } from 'node:fs'
import { scratch } from '@rondo/testkit'
import { beforeEach, expect, test } from 'vitest'
import { COMMIT, GIT, repository, sh, useNewHome, worktreesOf } from './repository.ts'

beforeEach(useNewHome)

const commit = name => `echo ${name} > ${name}; ${COMMIT}`

/** Does `work` in a worktree and abandons it. Gives each patch's name, with the lines that it adds once applied. */
async function patchesAfter(work, cwd = repository(), meanwhile = 'true') {
  const worktree = await worktreesOf(cwd).reserve('child')()
  sh(worktree.cwd, work)
  sh(cwd, meanwhile)
  const { kept: [{ folder, files } = { files: [] }] = [], errors } = await worktreesOf(cwd).recover()
  expect(errors).toEqual([])
  const added = `git diff main HEAD | sed -n 's/^+\\([^+]\\)/\\1/p' | xargs`
  const applied = file => sh(cwd, `git switch -q --detach main; ${GIT} am -q '${folder}/${file}'; ${added}`).trim()
  return files.map(file => `${file.replace(/^git-patches\/(.*)-\w{8}\.patch$/, '$1')}: ${applied(file)}`).sort()
}

test('other branches, tags, stashes and detached commits are kept as patches, beside the branch', async () => {
  const work = `git switch -qc side; ${commit('merged')}; git switch -qc feat/é main; ${commit('first')}
    ${GIT} merge -q --no-commit side; ${commit('resolved')}; git branch -qD side
    git switch -q --detach main; ${commit('tagged')}; ${GIT} tag -am v1 v1; git gc -q
    git switch -q --detach main; ${commit('detached')}; git switch -q main
    echo older >> a.txt; echo untracked > new; ${GIT} stash -qu
    echo staged > src/b.txt; git add src; echo newer > src/b.txt; ${GIT} stash -q; echo note > NOTES.md`
  expect(await patchesAfter(work)).toEqual([
    'commits: detached',
    'feat-é: first merged resolved',
    'stash-staged: staged',
    'stash: newer',
    'stash: older untracked',
    'tags-v1: tagged',
  ])
})

test('commits are kept if the files show nothing, because the child reset its branch or restored its files', async () => {
  const work = `${commit('one')}; ${commit('two')}; git reset -q --hard HEAD~2; ${commit('mine')}; git rm -q mine`
  expect(await patchesAfter(work)).toEqual(['commits: one two', 'main: mine'])
})

test('no patch is made of what the files hold, of a popped stash, or of a branch that the caller has deleted', async () => {
  const cwd = repository(`git switch -qc old; ${commit('old')}; git switch -q main`)
  const work = `${commit('one')}; git switch -qc feat; ${commit('two')}; ${GIT} commit -q --amend -m again
    echo x >> a.txt; ${GIT} stash -q; git stash pop -q`
  expect(await patchesAfter(work, cwd, 'git branch -qD old')).toEqual([])
})

test('the child’s config, alternates and links are not followed to make a patch', async () => {
  const [marks, other] = [scratch(), repository(`git switch -qc secret; ${commit('secret')}`)]
  const work = `git switch -qc feat; echo '* diff=x' > .git/info/attributes; ${commit('mine')}; git switch -q main
    git config diff.x.textconv 'touch ${marks}/ran; cat'; git config diff.external 'touch ${marks}/ran'
    echo ${other}/.git/objects >> .git/objects/info/alternates; cp ${other}/.git/refs/heads/secret .git/refs/heads
    ln -s ${other}/.git/refs/heads .git/refs/linked; mkfifo .git/refs/heads/pipe; cp -rsn ${other}/.git/objects .git`
  expect([await patchesAfter(work), readdirSync(marks)]).toEqual([['feat: mine'], []])
})
