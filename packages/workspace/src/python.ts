// An editable install names the checkout, and the environment that has it can be anywhere and be started by its path.
// Python imports `sitecustomize` once it has read the installs, so that is where they are pointed at the worktree.
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'

const SITECUSTOMIZE = `
def _use_worktree(checkout, worktree):
    import os, sys

    def moved(path):
        if not isinstance(path, str) or (path + "/").startswith(worktree + "/"):
            return path
        # The user may reach the checkout through a link.
        forms = [path, os.path.realpath(path)] if os.path.isabs(path) else []
        below = next((form[len(checkout):] for form in forms if (form + "/").startswith(checkout + "/")), None)
        if below is None:
            return path
        counterpart = worktree + below
        is_installed = "/lib/python" in below
        return path if is_installed and not os.path.exists(counterpart) else counterpart

    here = os.path.dirname(__file__)
    sys.path[:] = [moved(path) for path in sys.path if path != here]
    # Python has dropped the folders that it cannot see.
    for site in [path for path in sys.path if path.endswith("-packages") and os.path.isdir(path)]:
        for name in sorted(name for name in os.listdir(site) if name.endswith(".pth")):
            with open(os.path.join(site, name), "rb") as file:
                for path in [moved(os.fsdecode(line)) for line in file.read().splitlines()]:
                    if (path + "/").startswith(worktree + "/") and path not in sys.path:
                        sys.path.append(path)

    for name, module in list(sys.modules.items()):
        # The import hooks of setuptools, and of hatch and pdm.
        if name.startswith("__editable__"):
            tables = [getattr(module, "MAPPING", {}), getattr(module, "NAMESPACES", {})]
        elif name == "editables.redirector":
            tables = [module.RedirectingFinder._redirections]
        else:
            continue
        for table in tables:
            for key, value in table.items():
                table[key] = [moved(path) for path in value] if isinstance(value, list) else moved(value)

    # The one that this hides.
    this = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize
    except ImportError:
        sys.modules["sitecustomize"] = this
`

/** Fills `folder`, which is to come first in PYTHONPATH. */
export async function writePythonHook(folder: string, checkout: string, worktree: string): Promise<void> {
  const call = `_use_worktree(${JSON.stringify(checkout)}, ${JSON.stringify(worktree)})`
  await mkdir(folder)
  await writeFile(join(folder, 'sitecustomize.py'), `${SITECUSTOMIZE}\n\n${call}\n`)
}
