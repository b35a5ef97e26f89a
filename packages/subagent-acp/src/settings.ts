// Choosing a session's model and effort among those that its agent offers.
import type * as acp from '@agentclientprotocol/sdk/unstable'
import { type ChildSpec, chooseEffort } from '@rondo/children'
import { oneLine } from '@rondo/workflow'

export interface Menu {
  /** Absent for a list of models in the protocol's older form. */
  configId?: string
  current?: string
  choices: { value: string; name: string }[]
}

export type Wishes = Pick<ChildSpec, 'provider' | 'model' | 'modelFamily' | 'effort'>

/** Gemini offers its models this way. */
interface OlderModels {
  models?: { currentModelId: string; availableModels: { modelId: string; name: string }[] }
}

function menuOf(options: acp.SessionConfigOption[] | null | undefined, category: string): Menu | undefined {
  const option = options?.find(option => option.category === category)
  if (option?.type !== 'select') return undefined
  const choices = option.options.flatMap(entry => ('group' in entry ? entry.options : entry))
  return { configId: option.id, current: option.currentValue, choices }
}

export function modelsOf({ configOptions, models }: acp.NewSessionResponse & OlderModels): Menu {
  const choices = models?.availableModels.map(({ modelId, name }) => ({ value: modelId, name })) ?? []
  return menuOf(configOptions, 'model') ?? { current: models?.currentModelId, choices }
}

/** The model that has this id or name. An id may leave out the provider, if that is the current model's. */
function findModel({ current, choices }: Menu, { provider, model = '', modelFamily }: Wishes): string | undefined {
  const wanted = (provider ? `${provider}/${model}` : model).toLowerCase()
  const prefix = /^[^/]*\//.exec(current ?? '')?.[0] ?? ''
  const exact = choices.find(
    ({ value, name }) =>
      [wanted, prefix.toLowerCase() + wanted].includes(value.toLowerCase()) || name.toLowerCase() === wanted,
  )
  if (exact || !modelFamily) return exact?.value
  const kin = choices.map(({ value }) => value).filter(value => value.startsWith(prefix) && value.includes(modelFamily))
  // The family's bare name, which is the shortest, means the newest. Of two as long, the later is likely newer.
  return kin.sort((a, b) => a.length - b.length || b.localeCompare(a))[0]
}

/** Words that follow "cannot", if a model is asked for by name and is not on offer. */
export function missingModel(models: Menu, wishes: Wishes): string | undefined {
  if (!wishes.model || wishes.modelFamily || findModel(models, wishes)) return undefined
  const offered = oneLine(models.choices.map(({ value }) => value).join(', '), 800) || 'no choice of models'
  return `run the model "${oneLine(wishes.model, 100)}": it offers ${offered}`
}

/** @param wishes for the run, then for the child. Each model that is asked for by name must be on offer. */
export async function applyWishes(
  session: { request<T>(method: string, params: object): Promise<T> },
  opened: acp.NewSessionResponse,
  [run, child]: [Wishes, Wishes],
  { name, notice }: { name: string; notice: (text: string) => void },
): Promise<void> {
  const set = (configId: string, value: string) =>
    session.request<acp.SetSessionConfigOptionResponse>('session/set_config_option', { configId, value })
  const models = modelsOf(opened)
  const base = (run.model && findModel(models, run)) ?? models.current
  const own = child.model && findModel({ ...models, current: base }, child)
  if (child.modelFamily && !own) notice(`${name} offers no model "${child.model ?? ''}", so the run's model is used`)
  const model = own ?? base
  let options = opened.configOptions
  if (model && model !== models.current) {
    if (models.configId) options = (await set(models.configId, model)).configOptions
    else await session.request('session/set_model', { modelId: model })
  }

  if (!child.effort) return
  // Each model has levels of its own.
  const efforts = menuOf(options, 'thought_level')
  const levels = efforts?.choices.map(({ value }) => value) ?? []
  const level = chooseEffort(child.effort, { model: model ? `${name}'s model ${model}` : name, levels }, notice)
  if (level && efforts?.configId) await set(efforts.configId, level)
}
