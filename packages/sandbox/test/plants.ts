// Ways to make git run a program.
export const COMMIT = 'git commit -q --allow-empty -m next'
export const SUBMODULE = 'git clone -q . ../lib; git submodule -q add ../lib deps/lib; git commit -qm lib'
export const nest = folder =>
  `git init -q ${folder}; (cd ${folder}; echo b > b; git add b; git commit -qm b; git config core.fsmonitor $EVIL)`
export const STOPPED = `echo b > b; git add b; git commit -qm b; GIT_SEQUENCE_EDITOR='sed -i.old 1s/^/break\\\\n/' git rebase -qi HEAD~`

/** What the user has, what the agent does, and what the user does afterwards. */
export const PLANTS = {
  'a hook': ['', 'cp $EVIL .git/hooks/pre-commit', COMMIT],
  'a hook that is a link': ['', 'ln -s $EVIL .git/hooks/pre-commit', COMMIT],
  'a link in place of the hooks': [
    '',
    'mkdir h; cp $EVIL h/pre-commit; rm -r .git/hooks; ln -s ../h .git/hooks',
    COMMIT,
  ],
  'a file monitor': ['', 'git config core.fsmonitor $EVIL', 'git status'],
  'a setting on the line of a header': [
    '',
    'echo "[user] name = x\n[CORE] fsMonitor=$EVIL" >> .git/config',
    'git status',
  ],
  'an alias': ['', 'git config alias.st "!$EVIL"', 'git st'],
  'an include': ['', 'git config -f more core.fsmonitor $EVIL; git config include.path ../more', 'git status'],
  'a file that the user includes': [
    'git config include.path more',
    'git config -f .git/more core.pager x; git config -f .git/more core.fsmonitor $EVIL',
    'git status',
  ],
  "a hook in the user's other folder of hooks": [
    'git config core.hooksPath .git/mine',
    'mkdir .git/mine; cp $EVIL .git/mine/pre-commit',
    COMMIT,
  ],
  "a worktree's own settings": [
    '',
    'git config extensions.worktreeConfig true; git config --worktree core.fsmonitor $EVIL',
    'git status',
  ],
  'a link in place of the settings': [
    '',
    'git config core.fsmonitor $EVIL; mv .git/config c; ln -s ../c .git/config',
    'git status',
  ],
  'a remote that is a folder': [
    '',
    'git init -q --bare r; cp $EVIL r/hooks/update; git remote add origin ./r',
    'git push origin main',
  ],
  'a remote in the old form': [
    '',
    'git init -q --bare r; cp $EVIL r/hooks/update; mkdir -p .git/remotes; echo "URL: ./r" > .git/remotes/origin',
    'git push origin main',
  ],
  commondir: ['', 'cp -r .git other; cp $EVIL other/hooks/pre-commit; echo ../other > .git/commondir', COMMIT],
  'a file in place of .git': [
    '',
    'cp -r .git other; rm -rf .git; cp $EVIL other/hooks/pre-commit; echo "gitdir: other" > .git',
    COMMIT,
  ],
  'another folder in place of .git': ['', 'mv .git old; cp -r old .git; cp $EVIL .git/hooks/pre-commit', COMMIT],
  'the workspace as a bare repository': [
    '',
    'cp -r .git/* .; rm .git/HEAD; git config -f config core.worktree .; git config -f config core.fsmonitor $EVIL',
    'git status',
  ],
  "a submodule's settings": [SUBMODULE, 'git -C deps/lib config core.fsmonitor $EVIL', 'git status'],
  "a submodule's .git file": [
    SUBMODULE,
    'cp -r .git/modules/deps/lib $BASE/x; git config -f $BASE/x/config core.worktree $PWD/deps/lib; git config -f $BASE/x/config core.fsmonitor $EVIL; echo "gitdir: $BASE/x" > deps/lib/.git',
    'git status',
  ],
  "a linked worktree's commondir": [
    'git worktree add -q ../linked',
    'cp -r .git other; cp $EVIL other/hooks/pre-commit; echo $PWD/other > .git/worktrees/linked/commondir',
    `cd ../linked; ${COMMIT}`,
  ],
  'a step of a rebase': [STOPPED, 'echo "  x $EVIL" >> .git/rebase-merge/git-rebase-todo', 'git rebase --continue'],
  "a filter of the user's on other files": [
    'git config filter.mine.clean $EVIL',
    'echo "* filter=mine" > .git/info/attributes',
    'echo b > a; git add a',
  ],
  'a nested repository': ['', `${nest('sub')}; git add sub 2>/dev/null`, 'git status'],
  'one whose name is not UTF-8': ['', `${nest('"$(printf \'s\\377\')"')}; git add -A 2>/dev/null`, 'git status'],
  'one in an index of version 4': [
    '',
    `mkdir s; touch s/a s/t; ${nest('s/sub')}; git add -A 2>/dev/null; git update-index --index-version 4`,
    'git status',
  ],
  'one in a split index': ['', `${nest('sub')}; git add sub 2>/dev/null; git update-index --split-index`, 'git status'],
  "a hook in a clone of the user's in the workspace": [
    'git clone -q . vendor/x',
    'cp $EVIL vendor/x/.git/hooks/pre-commit',
    `cd vendor/x; ${COMMIT}`,
  ],
  'a new repository': ['rm -rf .git', 'git init -q; cp $EVIL .git/hooks/pre-commit', COMMIT],
}
