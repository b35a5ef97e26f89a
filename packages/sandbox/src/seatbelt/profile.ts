// Turns a box's limits into a Seatbelt profile. Of the statements on one operation, the last that matches decides.
import { dirname } from 'node:path'
import type { Limits, Rule } from '../backend.ts'
import { accessOf, inOrder } from '../rules.ts'

/** No path is in the text. Each is a parameter, so none can be read as code. */
export interface Profile {
  text: string
  parameters: Record<string, string>
}

/** What a profile has to know of the machine. */
export interface Machine {
  /** Starts of paths that programs make temporary files at, whatever `TMPDIR` says. */
  scratch: string[]
  /** What was there already. */
  taken: string[]
  /** The ports that its own services use. */
  ports: number[]
  /** A file that only this box can read, by which its processes are known. */
  badge: string
}

const READ = 'file-read* file-map-executable process-exec'
/** A hard link is a second name, which the rules for the first would not cover. */
const WRITE = 'file-write* file-link'

const each = (filter: string, values: string) => values.replace(/\S+/g, `(${filter} "$&")`).replace(/\s+/g, ' ')

/** None of them gives another process's arguments or variables. */
const SYSCTLS = `kern.argmax kern.bootargs kern.boottime kern.hostname kern.maxfiles kern.maxfilesperproc kern.maxproc
  kern.ngroups kern.osproductversion kern.osrelease kern.ostype kern.osvariant_status kern.osversion kern.secure_kernel
  kern.tcsm_available kern.tcsm_enable kern.usrstack64 kern.version security.mac.lockdown_mode_state vm.loadavg`
const SYSCTL_GROUPS = 'hw. machdep. sysctl. kern.proc.pid. kern.proc.pgrp. net.routetable.'

/**
 * Users and groups, logs, the temp folder's name, watching files, and checking certificates, as pip and Go do. Not
 * launchd, Launch Services, Apple events, the pasteboard, preferences or the Keychain.
 */
const SERVICES = `com.apple.system.opendirectoryd.libinfo com.apple.system.opendirectoryd.membership
  com.apple.system.logger com.apple.logd com.apple.system.notification_center com.apple.bsd.dirhelper
  com.apple.PowerManagement.control com.apple.FSEvents com.apple.trustd.agent`
const NAME_SERVICES =
  'com.apple.dnssd.service com.apple.SystemConfiguration.DNSConfiguration com.apple.SystemConfiguration.configd'

/** What any program needs in order to start. */
const START = [
  '(version 1)',
  '(deny default)',
  // The default does not cover these.
  '(deny process-info* file-link)',
  // F_MAKECOMPRESSED and F_TRANSFEREXTENTS change a file through a descriptor that is open for reading.
  '(deny system-fcntl (fcntl-command 80 110))',
  '(allow process-info* (target self))',
  `(allow sysctl-read ${each('sysctl-name', SYSCTLS)} ${each('sysctl-name-prefix', SYSCTL_GROUPS)})`,
  `(allow file-read* ${each('literal', '/ /dev/random /dev/urandom /dev/autofs_nowait')})`,
  `(allow file-read* file-write-data file-ioctl ${each('literal', '/dev/null /dev/zero /dev/dtracehelper')})`,
]

/** What builds and tests need besides. */
const COMMANDS = [
  '(allow process-fork)',
  '(allow signal (target same-sandbox))',
  '(allow process-info* (target same-sandbox))',
  `(allow mach-lookup ${each('global-name', SERVICES)})`,
  '(allow ipc-posix-sem ipc-posix-shm)',
  '(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))',
  // V8 and Java ask about the processor in this way.
  `(allow sysctl-write ${each('sysctl-name', 'kern.tcsm_enable kern.grade_cputype')})`,
  '(allow file-read* file-write-data (subpath "/dev/fd"))',
  '(allow pseudo-tty)',
  `(allow file-read* file-write-data file-ioctl ${each('literal', '/dev/ptmx /dev/tty')})`,
  // Only the terminals that the box has opened itself.
  '(allow file-read* file-write* file-ioctl (require-all (regex #"^/dev/ttys[0-9]+$") (extension "com.apple.sandbox.pty")))',
  '(allow system-socket (socket-domain AF_UNIX))',
]

/** A program has to follow the links and folders above what it can read. */
const METADATA = '(allow file-read-metadata)'

type Path = (filter: 'literal' | 'subpath' | 'prefix', path: string) => string

function build(statements: (path: Path) => string[]): Profile {
  const names = new Map<string, string>()
  const lines = statements((filter, path) => {
    if (!names.has(path)) names.set(path, `P${names.size}`)
    return `(${filter} (param "${names.get(path) ?? ''}"))`
  })
  return { text: lines.join('\n'), parameters: Object.fromEntries([...names].map(([path, name]) => [name, path])) }
}

const verb = (isAllowed: boolean) => (isAllowed ? 'allow' : 'deny')

export function boxProfile({ rules: given, network }: Limits, { scratch, taken, ports, badge }: Machine): Profile {
  const rules = inOrder(given)
  return build(path => [
    ...START,
    ...COMMANDS,
    ...scratch.map(start => `(allow ${READ} ${WRITE} ${path('prefix', start)})`),
    ...taken.map(entry => `(deny ${READ} ${WRITE} ${path('subpath', entry)})`),
    ...rules.flatMap(({ path: at, access }) => [
      `(${verb(access !== 'none')} ${READ} ${path('subpath', at)})`,
      `(${verb(access === 'write')} ${WRITE} ${path('subpath', at)})`,
      `(${verb(access === 'write')} network-bind network-inbound (local unix-socket ${path('subpath', at)}))`,
      `(${verb(access === 'write')} network-outbound (remote unix-socket ${path('subpath', at)}))`,
    ]),
    ...pinned(rules).map(at => `(deny file-write-unlink ${path('literal', at)})`),
    `(allow file-read* ${path('literal', badge)})`,
    METADATA,
    // A server that listens on every address, as most do, would not match `localhost`.
    '(allow network-bind network-inbound (local ip "*:*"))',
    ...(network === 'open'
      ? [
          '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))',
          '(allow system-socket (require-all (socket-domain AF_SYSTEM) (socket-protocol 2)))',
          `(allow mach-lookup ${each('global-name', NAME_SERVICES)})`,
        ]
      : [
          `(allow network-outbound (remote unix-socket ${path('literal', network.gateway)}))`,
          '(allow network-outbound (remote ip "localhost:*"))',
          ...ports
            .filter(port => network.ports !== 'all' && !network.ports.includes(port))
            .map(port => `(deny network-outbound (remote ip "localhost:${port}"))`),
        ]),
  ])
}

/** For a script's process. It cannot even fork. */
export function sealedProfile(rules: Rule[]): Profile {
  return build(path => [
    ...START,
    ...inOrder(rules).map(({ path: at, access }) => `(${verb(access !== 'none')} ${READ} ${path('subpath', at)})`),
    METADATA,
  ])
}

/** Rules go by path, so a command must not move what has one, nor a folder above that. */
function pinned(rules: Rule[]): string[] {
  const paths = new Set<string>()
  for (const { path } of rules) for (let at = path; at !== '/'; at = dirname(at)) paths.add(at)
  return [...paths].filter(path => accessOf(rules, path) === 'write')
}
