import type { LanguageModelSize } from "../../shared/language-model.ts";

export interface ModelFile {
  readonly name: string;
  readonly bytes: number;
  readonly sha256: string;
}

/** Pretrained weights on the Hugging Face hub, pinned to a commit and to checksums. */
export interface BaseModel {
  readonly repository: string;
  readonly commit: string;
  readonly files: readonly ModelFile[];
}

export const WEIGHTS_FILE = "model.safetensors";

export const DEBERTA: BaseModel = {
  repository: "cross-encoder/nli-deberta-v3-xsmall",
  commit: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
  files: [
    { name: "config.json", bytes: 1053, sha256: "8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342" },
    {
      name: "tokenizer_config.json",
      bytes: 1346,
      sha256: "f3eecd07c370ef0bf7dd3780d3cd68cf9c8b00c267e21a208ddcd8f82bfec1a6",
    },
    {
      name: "tokenizer.json",
      bytes: 8_656_624,
      sha256: "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
    },
    {
      name: WEIGHTS_FILE,
      bytes: 283_353_172,
      sha256: "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
    },
  ],
};

export const MINILM: BaseModel = {
  repository: "sentence-transformers/all-MiniLM-L6-v2",
  commit: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
  files: [
    { name: "config.json", bytes: 612, sha256: "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41" },
    {
      name: "tokenizer_config.json",
      bytes: 350,
      sha256: "acb92769e8195aabd29b7b2137a9e6d6e25c476a4f15aa4355c233426c61576b",
    },
    {
      name: "tokenizer.json",
      bytes: 466_247,
      sha256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    },
    {
      name: WEIGHTS_FILE,
      bytes: 90_868_376,
      sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    },
  ],
};

export const MULTILINGUAL: BaseModel = {
  repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  commit: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
  files: [
    { name: "config.json", bytes: 645, sha256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e" },
    {
      name: "tokenizer_config.json",
      bytes: 526,
      sha256: "5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b",
    },
    {
      name: "tokenizer.json",
      bytes: 9_081_518,
      sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    },
    {
      name: WEIGHTS_FILE,
      bytes: 470_641_600,
      sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
  ],
};

const SMOL_TOKENIZER: readonly ModelFile[] = [
  {
    name: "tokenizer.json",
    bytes: 2_104_556,
    sha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
  },
];

export const LANGUAGE_MODELS: Readonly<Record<LanguageModelSize, BaseModel>> = {
  "135M": {
    repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
    commit: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    files: [
      { name: "config.json", bytes: 861, sha256: "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a" },
      ...SMOL_TOKENIZER,
      {
        name: WEIGHTS_FILE,
        bytes: 269_060_552,
        sha256: "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
      },
    ],
  },
  "360M": {
    repository: "HuggingFaceTB/SmolLM2-360M-Instruct",
    commit: "a10cc1512eabd3dde888204e902eca88bddb4951",
    files: [
      { name: "config.json", bytes: 846, sha256: "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee" },
      ...SMOL_TOKENIZER,
      {
        name: WEIGHTS_FILE,
        bytes: 723_674_912,
        sha256: "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
      },
    ],
  },
};

/** The encoders that an extractor may name. */
export const ENCODERS: readonly BaseModel[] = [DEBERTA, MULTILINGUAL, MINILM];

/** The models that the default settings use. */
export const DEFAULT_MODELS: readonly BaseModel[] = [DEBERTA, ...Object.values(LANGUAGE_MODELS)];
