// Telling credentials from settings, and where people keep them.
import { words } from './disk.ts'

const SECRET_NAME =
  /token|secret|passw|passphrase|credential|cookie|auth(?!or(?!iz))|(api|access|private|signing|license|deploy)[-_.]?key|(^|[-_.:])(key|keyfile|certfile|pass|pwd|pat|otp|user(name)?|login|headers?|servers|http[-_]basic|client[-_]cert)$/i
/** A secret among options or in a command, and the tokens that say what they are. */
const SECRET_TEXT =
  /(token|secret|passw(or)?d|passphrase|api[-_.]?key|authorization)["']?\s*[=:]\s*\S|--(token|password|api-key)\s+\S|\bbearer\s+\S|-----BEGIN [A-Z ]*PRIVATE|\b(gh[pousr]_|github_pat_|glpat-|npm_(?=[A-Za-z0-9]{36})|pypi-AgE|xox[abp]-|sk-)[\w-]{16}/i
const URLS = /\b[a-z][a-z0-9+.-]*:\/\/[^\s"'<>,|]+/gi

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name)

export const urlsIn = (text: string): string[] => text.match(URLS) ?? []

/** The text without the logins and queries of its URLs. Undefined if it would still hold a secret. */
export function withoutCredentials(text: string): string | undefined {
  const cleaned = text
    .replace(/(?<=:\/\/)(?!git@)(?:[^\s/:[]*:(?!\d+\b)[^\s@]*@)?(?:[^\s/]*@)?/g, '')
    .replace(URLS, url => url.replace(/\?.*/, '').replace(/\/t\/[\w-]+(?=\/)/, ''))
  return SECRET_TEXT.test(cleaned) ? undefined : cleaned
}

/** Relative to the home folder. They matter when a folder that holds one can be read. */
export const CREDENTIAL_FILES = words(`
  .ssh .gnupg .aws .azure .kube .docker/config.json .netrc .git-credentials .pgpass .my.cnf .pypirc .vault-token .env
  .password-store .terraform.d/credentials.tfrc.json .cargo/credentials .cargo/credentials.toml .gem/credentials
  .m2/settings-security.xml .composer/auth.json .nuget/NuGet .pub-cache/credentials.json .sbt/.credentials
  .ivy2/.credentials .mamba/auth .conda/tokens .config/gh .config/hub .config/glab-cli .config/gcloud .config/op
  .config/git/credentials .config/pypoetry/auth.toml .config/composer/auth.json .config/rclone .config/sops
  .config/containers/auth.json .config/github-copilot .config/google-chrome .config/chromium .mozilla
  .local/share/keyrings .local/share/gem/credentials .local/share/uv/credentials .local/share/python_keyring
  .cache/huggingface/token .claude .claude.json .codex .gemini .dsh .bash_history .zsh_history Library/Keychains`)

/** Relative to a toolchain or a folder of scripts. conda and rbenv keep the variables of an environment in it. */
export const TOOLCHAIN_CREDENTIAL_FILES = ['.env', '.netrc', '.npmrc', 'vars'].concat(
  ['conda-meta/state', 'etc/conda/activate.d'].flatMap(path => [path, `envs/*/${path}`]),
)

/** The system's, which only their owner, or root, can read. An agent of a user who is root must not. */
export const SYSTEM_CREDENTIAL_FILES = words(`
  shadow shadow- gshadow gshadow- ssl/private pki/tls/private letsencrypt apt/auth.conf apt/auth.conf.d krb5.keytab
  ssh/ssh_host_rsa_key ssh/ssh_host_ecdsa_key ssh/ssh_host_ed25519_key NetworkManager/system-connections wireguard
  kubernetes rancher docker/key.json mysql/debian.cnf master.passwd security/opasswd environment netplan
  wpa_supplicant openvpn credstore credstore.encrypted`)
  .map(path => `/etc/${path}`)
  .concat('/Library/Keychains')
