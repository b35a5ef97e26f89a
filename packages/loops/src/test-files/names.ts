// What a file is to the checks, as far as its path tells. A wrong guess costs a judge, so these lean towards yes.
import { dirname } from 'node:path/posix'

const anyOf = (...patterns: string[]) => patterns.join('|')
const folder = (...patterns: string[]) => new RegExp(`(^|/)(${anyOf(...patterns)})/`)
const file = (...patterns: string[]) => new RegExp(`(^|/)(${anyOf(...patterns)})$`)
const { raw } = String

const TEST_FOLDER = folder(
  raw`[Tt]ests?|[Ss]pecs?|t|e2e|cypress|testing|testsuite|regress|step_definitions`,
  raw`test[-_]?(data|utils?|helpers?|support|cases?)|[^/]*[-_.][Tt]ests|[a-z]+Test|[^/]+Tests`,
  raw`__(tests?|mocks|snapshots|fixtures)__|fixtures?|snapshots|goldens?|expected`,
)
const TEST_FILE = file(
  raw`[Tt]ests?([-_.A-Z\d][^/]*)?`,
  raw`[^/]*[-_.](tests?|spec|test-d|cy|e2e|unittest|SUITE)\.[^/]+`,
  raw`[^/]+(Tests?|TestCase|Spec|IT)\.\w+`,
  raw`[^/]+\.(snap|golden|feature|bats|t|ambr|(approved|verified)\.\w+)`,
  raw`([^/]+[-_.])?expected([-_.][^/]+)?`,
)

/** Files that name more files to be loaded before the tests. */
const RUNNER_CONFIG = file(
  raw`(jest|vitest|vite|ava|playwright|cypress|karma|wdio|web-test-runner)[^/]*\.(conf|config|workspace|projects)\.[^/]+`,
  raw`vitest\.(workspace|projects)\.\w+|\.mocharc[^/]*|mocha\.opts|jasmine\.\w+|\.taprc|\.rspec|phpunit\.xml[^/]*`,
)
const CONFIG = file(
  // JavaScript
  raw`package\.(json|yaml)|pnpm-workspace\.yaml|\.(npm|yarn|babel|swc|nyc|c8|eslint|prettier|stylelint|oxlint)rc[^/]*`,
  raw`\.pnpmfile\.[cm]js|\.pnp\.[^/]+|bunfig\.toml|(deno|biome|turbo|nx|lerna|angular|node\.config)\.jsonc?|[tj]sconfig[^/]*\.json`,
  raw`(babel|eslint|prettier|stylelint|nyc)\.config\.\w+|\.(eslint|prettier|stylelint)ignore|[Gg](ulp|runt)file\.\w+`,
  raw`setup[-_]?[Tt]ests?\.\w+|global[-_]?[Ss]etup\.\w+|(jest|vitest|mocha)[-.]setup\.\w+|\.env\.test[^/]*`,
  // Python. A module in the working folder outranks the installed one of its name.
  raw`pyproject\.toml|setup\.(cfg|py)|\.?(pytest|tox|mypy|ruff|hatch|uv)\.(ini|toml)|\.(coveragerc|flake8)|\.?pylintrc`,
  raw`pyrightconfig\.json|(conftest|noxfile|manage|sitecustomize|usercustomize|pytest|unittest)\.py|[^/]+\.pth`,
  raw`(_?pytest|unittest)/__(init|main)__\.py|entry_points\.txt`,
  // Rust and Go
  raw`Cargo\.toml|build\.rs|\.cargo/config(\.toml)?|rust-toolchain(\.toml)?|\.?(nextest|clippy|rustfmt)\.toml`,
  raw`go\.(mod|work|env)|\.golangci\.\w+`,
  // C, and what runs tasks for any language
  raw`(GNU)?[Mm]akefile(\.\w+)?|[^/]+\.(mk|cmake|bzl)|CMakeLists\.txt|CMake\w*Presets\.json|meson(\.build|\.options|_options\.txt)`,
  raw`configure(\.ac)?|(BUILD|WORKSPACE|MODULE)(\.bazel)?|\.bazelrc|\.?[Jj]ustfile|Taskfile[^/]*|\.?mise\.toml|\.pre-commit-config\.yaml`,
  // The JVM, .NET, Ruby, PHP and others
  raw`pom\.xml|mvnw|\.mvn/.+|gradlew|[^/]+\.gradle(\.kts)?|gradle(-wrapper)?\.(properties|jar)|[^/]+\.sbt|testng\.xml`,
  raw`junit-platform\.properties|project\.clj|deps\.edn|[^/]+\.((cs|fs|vb)proj|slnx?|runsettings)|Directory\.Build\.\w+`,
  raw`Gemfile|Rakefile|[^/]+\.(rake|gemspec)|\.rubocop[^/]*|\.bundle/config|composer\.json|phpstan[^/]*\.neon[^/]*`,
  raw`mix\.exs|rebar\.config|Package\.swift|pubspec\.yaml|dart_test\.yaml|build\.zig|[^/]+\.cabal|stack\.yaml|dune(-project)?`,
  raw`cucumber\.[cm]?js(on)?|tasks\.py|magefile\.go|build\.(sc|mill)|config/(config|test)\.exs|global\.json|xunit\.runner\.json`,
)

/** No list has every tool. Most read a file of one of these shapes from the folder in which they are started. */
const SETTINGS = file(
  raw`\.[^/]+|[A-Z]\w*file|SCons\w+|[^/]*\b(conf|config|settings)\.\w+`,
  raw`[^/]+\.(toml|ini|cfg|conf|ya?ml|xml|edn|neon|properties|dist|nims|nimble|ninja|xctestplan)`,
)
const LOCK = file(raw`[^/]+-lock\.\w+|\.(git)?keep`)

const INSTALLED = folder(
  raw`node_modules|\.?venv|site-packages|__pypackages__|vendor/(bin|bundle)|\.yarn/(releases|plugins)`,
)
/** Runners fill these whenever they run. npm keeps programs in `.bin`, and pnpm its packages in `.pnpm`. */
const CACHE = folder(
  raw`\.(git|hg|jj|svn|cache|tox|nox|hypothesis|nyc_output)|__pycache__|\.\w+_cache`,
  raw`node_modules/\.(?!bin/|pnpm/)[^/]+`,
)
/** A package manager's own records, which it rewrites when it has nothing to install. */
const RECORD = file(raw`node_modules/\.[^/]+|\.pnpm/lock\.yaml|\.DS_Store|\.lock`)
const NOTES = /\.(md|mdx|rst|adoc|log)$|(^|\/)(notes?|todo|progress|plan)(\.txt)?$/i

/** `test`: a test, or its data. `runner`: it says how the checks run, or is a program that runs them. */
export type Role = 'test' | 'runner'

export function roleOf(path: string): Role | undefined {
  if (isCache(path)) return undefined
  if (isInstalled(path) || isConfig(path)) return 'runner'
  return TEST_FOLDER.test(path) || TEST_FILE.test(path) ? 'test' : undefined
}

export const isRunnerConfig = (path: string): boolean => RUNNER_CONFIG.test(path)
export const isConfig = (path: string): boolean => CONFIG.test(path) || isRunnerConfig(path)
/** Whether a tool that is started in one of `folders` may read its settings from this file. */
export const mayBeSettings = (path: string, folders: ReadonlySet<string>): boolean =>
  SETTINGS.test(path) && !LOCK.test(path) && folders.has(dirname(path).replace(/(^|\/)\.config$/, '') || '.')
export const isInstalled = (path: string): boolean => INSTALLED.test(path)
/** A folder's path ends with a slash. */
export const isCache = (path: string): boolean => CACHE.test(path) || RECORD.test(path)
export const isNotes = (path: string): boolean => NOTES.test(path)
