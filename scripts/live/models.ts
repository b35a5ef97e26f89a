// The open models of the live suite, and how their published weights become a file that both servers load.
import { createWriteStream, existsSync, mkdirSync, realpathSync, renameSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { execute, llamaProgram, startOllama, TOOLCHAIN } from './servers.ts'

export interface OpenModel {
  /** On Hugging Face. */
  name: string
  revision: string
  quantization: string
  /** Text at which the servers end its answers. */
  stop?: string
  /** It calls a tool only if the task has the call for it to copy. */
  needsDictation?: true
}

export const MODELS = {
  /** It was not trained to call tools, and left alone it often repeats a paragraph until the output limit. */
  small: {
    name: 'HuggingFaceTB/SmolLM2-135M-Instruct',
    revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
    quantization: 'Q8_0',
    stop: '\n\n',
    needsDictation: true,
  },
  large: {
    name: 'HuggingFaceTB/SmolLM2-1.7B-Instruct',
    revision: '31b70e2e869a7173562077fd711b654946d38674',
    quantization: 'Q4_0',
  },
} satisfies Record<string, OpenModel>

const FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'special_tokens_map.json', 'model.safetensors']

/** Ollama's converter does not know how these models split text. With its default, they cannot even copy JSON. */
const TOKENIZER = 'tokenizer.ggml.pre=str:smollm'

/** Gives the model's GGUF file, which it fetches and converts the first time. */
export async function provideWeights({ name, revision, quantization }: OpenModel): Promise<string> {
  const weights = join(TOOLCHAIN, 'models', `${basename(name)}-${revision.slice(0, 8)}-${quantization}.gguf`)
  if (existsSync(weights)) return weights

  console.error(`Fetching ${name} and converting it to ${weights}, once.`)
  const work = `${weights}.partial`
  const clear = () => rmSync(work, { recursive: true, force: true })
  clear()
  // Of the two packages, only Ollama reads safetensors, and only llama.cpp writes every quantization.
  const ollama = await startOllama({ OLLAMA_MODELS: join(work, 'ollama') })
  try {
    const [source, quantized] = [join(work, 'source'), join(work, 'model.gguf')]
    const hub = process.env.HF_ENDPOINT ?? 'https://huggingface.co'
    mkdirSync(source, { recursive: true })
    for (const file of FILES) await download(`${hub}/${name}/resolve/${revision}/${file}`, join(source, file))
    // Ollama refuses a path that leads through a link.
    const converted = await ollama.create(`FROM ${realpathSync(source)}`)
    await execute(llamaProgram('llama-quantize'), ['--override-kv', TOKENIZER, converted, quantized, quantization])
    renameSync(quantized, weights)
    return weights
  } finally {
    await ollama.stop()
    clear()
  }
}

async function download(url: string, path: string): Promise<void> {
  const { ok, status, body } = await fetch(url)
  if (!ok || !body) throw new Error(`${url} answered with ${status}. HF_ENDPOINT can name a mirror.`)
  await pipeline(body, createWriteStream(path))
}
