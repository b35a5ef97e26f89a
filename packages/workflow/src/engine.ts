import { type Context, Service, symbols } from '@deepseek-ai/cordis'
import { describeThrown } from './error.ts'
import type { WorkflowEvent, WorkflowEvents } from './events.ts'
import type { RunProgress } from './progress.ts'
import type { WorkflowRun, WorkflowStartRequest } from './run.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    workflowEngine: WorkflowEngine
  }
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges our events into Cordis's
  interface Events extends WorkflowEvents {}
}

type Listener = (...payload: unknown[]) => unknown

/** `ctx.workflowEngine`. An engine decides how a script is isolated and run. */
export abstract class WorkflowEngine extends Service {
  /** Tells every listener, each apart from the others. It keeps working after the engine is unloaded. */
  protected readonly publish: (event: WorkflowEvent) => void

  /** @param listenersOf gives the listeners of an event, in place of Cordis's own dispatch. */
  constructor(
    ctx: Context,
    listenersOf = (event: WorkflowEvent): Listener[] => ctx.events.dispatch('emit', [...event]),
  ) {
    super(ctx, 'workflowEngine')
    this.publish = createPublisher(ctx, listenersOf)
  }

  /**
   * Starts a run.
   * @throws WorkflowError before any run exists, for bad meta, script, args, route or cap.
   */
  abstract start(request: WorkflowStartRequest): WorkflowRun

  /** What a run is doing now, for an observer. Undefined once it has ended. An engine need not offer this. */
  progress?(runId: string): RunProgress | undefined
}

/** The service behind Cordis's tracing proxy, which costs microseconds on every access. */
export function untraced<T extends object>(service: T): T {
  return (Reflect.get(service, symbols.original) as T | undefined) ?? service
}

function createPublisher(
  ctx: Context,
  listenersOf: (event: WorkflowEvent) => Listener[],
): (event: WorkflowEvent) => void {
  const logger = ctx.logger('workflow')
  const warn = (error: unknown) => logger.warn('a workflow listener failed: %s', describeThrown(error))
  const caused: WorkflowEvent[] = []
  let telling = false

  function contained<T>(call: () => T): T | undefined {
    try {
      const returned = call()
      if (returned instanceof Promise) returned.catch(warn)
      return returned
    } catch (error) {
      warn(error)
    }
  }

  function tell(event: WorkflowEvent): void {
    const payload = event.slice(1)
    for (const listener of contained(() => listenersOf(event)) ?? []) contained(() => listener(...payload))
  }

  return event => {
    // A listener may cause an event, by cancelling for instance. Every listener hears the first before the second.
    if (telling) {
      caused.push(event)
      return
    }
    telling = true
    for (let next: WorkflowEvent | undefined = event; next; next = caused.shift()) tell(next)
    telling = false
  }
}
