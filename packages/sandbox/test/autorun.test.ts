import { expect, test } from 'vitest'
import { autorunNotes, watchAutorun } from '../src/autorun.ts'
import { repository } from './repositories.ts'

const homesOf = ({ base }) => ({ userHome: `${base}/home`, records: `${base}/home/.rondo` })
const subjects = notes => notes.map(note => note.subject)

test('a change to a file that another tool runs is named, even if git ignores it', async () => {
  const repo =
    repository(`echo '*' > .gitignore; mkdir tools .claude; echo a > tools/lint; echo a > .claude/settings.json
    ln -s ../../tools/lint .git/hooks/pre-commit; git config core.hooksPath mine; git config include.path ../team.cfg
    echo a > .mcp.json; echo a > env.sh; ln -s env.sh .envrc`)
  const watch = await watchAutorun(repo.top, homesOf(repo))
  repo.sh(`mkdir -p a2/b mine .github/workflows; echo b | tee a2/b/.envrc mine/pre-push tools/lint env.sh .github/workflows/ci.yml
    rm .claude/settings.json; touch .mcp.json team.cfg; ln -s $HOME .vscode; mkfifo mise.toml`)
  expect(subjects(await watch.changes())).toEqual([
    '.claude/settings.json',
    '.github/workflows/ci.yml',
    '.vscode',
    'a2/b/.envrc',
    'env.sh',
    'mine/pre-push',
    'mise.toml',
    'team.cfg',
    'tools/lint',
  ])
})

test('ordinary work gives no note', async () => {
  const repo = repository('mkdir .husky; echo a > .husky/pre-commit; git add .; git commit -qm hooks')
  const watch = await watchAutorun(repo.top, homesOf(repo))
  repo.sh(`mkdir -p node_modules/x/.vscode bin; echo b | tee a .bashrc bin/x node_modules/x/.vscode/tasks.json
    rm -r .husky; git checkout .husky; git config user.name X`)
  expect(await watch.changes()).toEqual([])
})

test("in the home folder, a shell's start-up files are named", async () => {
  const repo = repository()
  const watch = await watchAutorun(`${repo.base}/home`, homesOf(repo))
  repo.sh('echo x >> ~/.zshrc')
  expect(subjects(await watch.changes())).toEqual(['.zshrc'])
})

test("a branch's files are judged by name", () => {
  const files = ['src/a.ts', 'web/.vscode/tasks.json', '.agents/rondo.yml', 'my.envrc', '.husky/pre-push']
  expect(subjects(autorunNotes(files))).toEqual(['web/.vscode/tasks.json', '.agents/rondo.yml', '.husky/pre-push'])
})
