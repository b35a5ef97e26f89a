// Which of the user's variables commands get.
import { isSecretName, withoutCredentials } from './credentials.ts'
import { isPrivateSetting } from './settings.ts'
import { MOVABLE, type SurveyInput } from './survey.ts'

const anyOf = (words: string, flags?: string): RegExp => new RegExp(`^(${words.trim().split(/\s+/).join('|')})$`, flags)

export const MODEL_KEY = /^(DEEPSEEK|ANTHROPIC|OPENAI|GEMINI|GOOGLE|RONDO)_API_KEY$/

/** Each names a certificate authority's file or folder. */
export const CERTIFICATES = anyOf(`
  \\w+_CA_(CERTS|BUNDLE) \\w+_CA_CERTS_FILE (NIX_)?SSL_CERT_(FILE|DIR) GIT_SSL_CA(INFO|PATH) PIP_CERT CARGO_HTTP_CAINFO
  GRPC_DEFAULT_SSL_ROOTS_FILE_PATH DENO_CERT npm_config_cafile NPM_CONFIG_CAFILE`)

/** Each names where a toolchain is installed. */
export const INSTALLS = anyOf(`
  (JAVA|JDK|GRAALVM|MAVEN|M2|GRADLE|KOTLIN|SCALA|ANDROID|ANDROID_NDK|CUDA|RUSTUP|VOLTA|SWIFTLY)_HOME JAVA_HOME_\\d+\\w*
  (PYENV|RBENV|NODENV|GOENV|JENV|DOTNET|ANDROID_SDK|VCPKG|FLUTTER)_ROOT GOROOT CUDA_PATH (NVM|SDKMAN|ASDF|ASDF_DATA|FNM)_DIR
  VIRTUAL_ENV CONDA_PREFIX EMSDK`)

/** Each lists folders of libraries. */
export const LIBRARY_PATHS = anyOf(`
  (LD_|DYLD_|DYLD_FALLBACK_)?LIBRARY_PATH (C_INCLUDE_|CPLUS_INCLUDE_|C|PKG_CONFIG_|NODE_|PYTHON|GEM_)PATH PERL5LIB
  PIP_FIND_LINKS UV_FIND_LINKS`)

/** Harmless whatever their names suggest. */
const KNOWN = anyOf(`
  PATH USER LOGNAME SHELL TERM COLORTERM NO_COLOR FORCE_COLOR CLICOLOR(_FORCE)? LANG LANGUAGE LC_(ALL|CTYPE|COLLATE|MESSAGES)
  LC_(NUMERIC|TIME|MONETARY|PAPER|NAME|ADDRESS|TELEPHONE|MEASUREMENT|IDENTIFICATION) LOCALE_ARCHIVE TZ TZDIR CI
  GITHUB_ACTIONS GITLAB_CI SOURCE_DATE_EPOCH DEBIAN_FRONTEND GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL) EMAIL
  COREPACK_INTEGRITY_KEYS TOKENIZERS_PARALLELISM TOX_TESTENV_PASSENV`)

/** Tools' own settings. Those of a project, such as `NODE_DB_URL` or `GOOGLE_…`, must not match. */
const SETTINGS = anyOf(`
  NODE_(ENV|OPTIONS|NO_WARNINGS|TLS_REJECT_UNAUTHORIZED) (npm_config|NPM_CONFIG|pnpm_config|PNPM_CONFIG)_.+ BUN_CONFIG_REGISTRY
  (COREPACK|YARN|NVM|FNM|VOLTA|PYENV|RBENV|NODENV|PIP|PIPENV|UV|POETRY|PDM|CONDA|MAMBA|TOX|PYTEST|CARGO|RUSTUP|CMAKE|CGO)_\\w+
  (ASDF|MISE)_\\w+_VERSION PYTHON[A-Z0-9]+ VIRTUAL_ENV_\\w+ RUST_(BACKTRACE|LOG|MIN_STACK|TEST_THREADS) RUST(C|DOC)?(FLAGS)?
  GO(FLAGS|PROXY|NOPROXY|PRIVATE|SUMDB|NOSUMDB|INSECURE|TOOLCHAIN|OS|ARCH|AMD64|ARM|DEBUG|EXPERIMENT|MAXPROCS|WORK|111MODULE)
  (JAVA|MAVEN|GRADLE|SBT)_OPTS JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS MAVEN_ARGS CLASSPATH RUBY(OPT|LIB) DOTNET_(CLI_\\w+|NOLOGO)
  BUNDLE_(GEMFILE|WITH|WITHOUT|JOBS|FROZEN|MIRROR__\\w+) CC CXX CPP FC AR AS LD NM RANLIB STRIP (C|CXX|CPP|F|LD|MAKE|ARCH)FLAGS
  PKG_CONFIG SDKROOT DEVELOPER_DIR MACOSX_DEPLOYMENT_TARGET HOMEBREW_(PREFIX|CELLAR|REPOSITORY) NIX_(CC|BINTOOLS|CFLAGS|LDFLAGS|LD)\\w*
  (OMP|MKL|OPENBLAS|NVPL)_\\w+ CUDA_VISIBLE_DEVICES HF_HUB_(OFFLINE|DISABLE_\\w+|\\w+_TIMEOUT) XDG_(DATA|CONFIG)_DIRS
  HUSKY DO_NOT_TRACK \\w+_TELEMETRY_(DISABLED|OPTOUT) \\w+_SKIP_(\\w+_)?DOWNLOAD CYPRESS_INSTALL_BINARY ELECTRON_MIRROR CHROME_BIN
  PUPPETEER_EXECUTABLE_PATH`)

/** What `npm run` and its kind tell a script about themselves, which would mislead the tools that an agent starts. */
const OF_THE_CALLER = anyOf(`
  npm_config_(local_prefix|global_prefix|user_agent|npm_version|node_gyp|init_module|call|package|yes|argv|loglevel)
  CARGO_(MANIFEST|PKG)_\\w+ PYENV_(DIR|HOOK_PATH)`)

/** A shell sets these itself, or the box has its own. */
const REPLACED = anyOf('HOME TMPDIR TMP TEMP PWD OLDPWD SHLVL _ (HTTPS?|ALL|NO)_PROXY', 'i')

export function surveyVariables({ env, named }: SurveyInput): { given: Record<string, string>; withheld: string[] } {
  const given: Record<string, string> = {}
  const withheld: string[] = []
  for (const [name, value] of Object.entries(env)) {
    if (value === undefined || REPLACED.test(name)) continue
    const passed = named.includes(name) ? value : isHarmless(name) ? withoutCredentials(value) : undefined
    if (passed !== undefined && !MODEL_KEY.test(name)) given[name] = passed
    else withheld.push(name)
  }
  return { given, withheld: withheld.sort() }
}

export function isHarmless(name: string): boolean {
  if ([KNOWN, CERTIFICATES, INSTALLS, LIBRARY_PATHS].some(kind => kind.test(name))) return true
  if (!SETTINGS.test(name) || OF_THE_CALLER.test(name) || isSecretName(name)) return false
  const setting = name.replace(/^(p?npm_config|[a-z]+)_/i, '')
  return name === 'GOPROXY' || !(Object.values(MOVABLE).includes(name) || isPrivateSetting(setting))
}
