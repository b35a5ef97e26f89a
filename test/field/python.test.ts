// Pallets' signing library. Its code is under `src`, so its tests find it only through the editable install.
import { fieldTests } from './story.ts'

fieldTests({
  archives: [
    {
      registry: 'pypi',
      spec: 'itsdangerous==2.2.0',
      file: 'itsdangerous-2.2.0.tar.gz',
      sha256: 'e0050c0b7da1eea53ffaf149c0cfbb5c6e2e2b69c4bef22c81fa6eb73e5f6173',
    },
  ],
  ignore: ['.venv/', '__pycache__/'],
  // As in a shell where the virtualenv is active.
  prepare({ env, home }) {
    env.VIRTUAL_ENV = `${home}/work/project/.venv`
    env.PATH = `${env.VIRTUAL_ENV}/bin:${env.PATH}`
  },
  install: 'python3 -m venv .venv; pip install -r requirements/tests.txt -e .',
  check: 'pytest -q',
  checkOnlyReads: true,
  dependency: {
    add: [`sed -i '/^requires-python/a dependencies = ["idna==3.10"]' pyproject.toml`, 'pip install -e .'],
    check: `python -c 'import idna'`,
    next: 'pip install mdurl==0.1.2',
  },
  bug: { file: 'src/itsdangerous/encoding.py', right: '.rstrip(b"=")', wrong: '.rstrip(b"=")[1:]', shows: 'FAILED' },
  files: ['__init__', '_json', 'encoding', 'exc', 'serializer', 'signer', 'timed', 'url_safe'].map(
    name => `src/itsdangerous/${name}.py`,
  ),
  comment: '#',
})
