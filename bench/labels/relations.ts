// Relations of our own, model-labelled. The public sets are mostly about encyclopaedia entries; these add verbs, common
// nouns, the passive, and business and science. "~" marks where a denial goes.

export const FILLERS = {
  person:
    "Mara|Tomas|Yusuf|Priya|Jonas Weber|Aiko Tanaka|Chidi Obi|Elena Rossi|Farid|Greta Lund|Hugo Marsh|Dr. Imani Cole|Kofi|Leila Haddad|Nils|Rosa Vidal|Wen Zhao|Olga Petrova|Sam|Zainab Musa",
  firm: "Norvex|Kestrel Systems|Brightline Ltd.|Oakmere Bank|Zenko|Halden Foods|Pinewave|Corvid Labs|Atlas Freight|Lumora|Tidewell Inc.|Quarry Hill Group|Verano|Finchley Motors|Sable Energy|Ostra",
  place: "Porto|Nairobi|New Zealand|Quebec|Hanoi|Bergen|South Africa|Cusco|Tbilisi|Malta|Kyoto|Ghana|San Diego|Riga",
  team: "Harbor United|Red Falcons|Denmark|Northgate Rovers|Uruguay|Lakeside Athletic|Senegal|Iron Wolves",
  drug: "aspirin|metformin|ibuprofen|penicillin|lithium|warfarin|vitamin D|insulin|zinc|tamoxifen|physical therapy|caffeine|folic acid",
  illness:
    "migraine|asthma|type 2 diabetes|anaemia|high blood pressure|malaria|eczema|kidney failure|influenza|gout|depression|back pain",
  symptom: "nausea|fever|dizziness|joint pain|fatigue|a rash|dry mouth|weight loss|headaches|coughing",
  protein: "TP53|EGFR|interleukin-6|BRCA1|cyclin D1|mTOR|caspase-3|STAT3|AKT1|TNF",
  force:
    "drought|inflation|heavy rain|overfishing|frost|automation|poor lighting|erosion|noise|congestion|deforestation|rust|exercise|humidity",
  outcome:
    "crop failure|unemployment|flooding|delays|accidents|migration|power cuts|mould|famine|waste|productivity|demand|air pollution",
  animal: "owls|otters|wolves|herons|spiders|foxes|seals|bats|goats|ladybirds",
  food: "mice|shellfish|deer|frogs|moths|berries|herring|aphids|clover|seeds",
  thing: "bicycles|solar panels|batteries|tents|violins|furniture|engines|bottles|cables|helmets|software|fertiliser",
  stuff: "steel|bamboo|recycled glass|copper|nylon|oak|carbon fibre|clay|rubber|silicon",
  task: "welding|diving|baking|translation|surgery|navigation|farming|recycling",
  need: "patience|oxygen|a licence|electricity|training|clean water|funding|yeast",
  subject: "chemistry|Latin|statistics|geology|pottery|economics|Swahili|chess",
  money: "$4 million|€250,000|£30|12 billion yen|$1.5 billion|900 euros",
} as const;

export interface Relation {
  /** Label names, separated by "|". */
  readonly names: string;
  readonly head: keyof typeof FILLERS;
  readonly tail: keyof typeof FILLERS;
  /** Ways to state it, separated by "|". Each is also a template. */
  readonly statements: string;
  readonly symmetric?: true;
}

function relation(head: Relation["head"], tail: Relation["tail"], names: string, statements: string): Relation {
  return { head, tail, names, statements };
}

function mutual(kind: Relation["head"], names: string, statements: string): Relation {
  return { ...relation(kind, kind, names, statements), symmetric: true };
}

export const RELATIONS: readonly Relation[] = [
  relation(
    "firm",
    "firm",
    "invested in|investor in|investment",
    "[X] ~invested in [Y]|[X] ~put money into [Y]|[Y] ~raised funds from [X]|[Y] was ~backed by [X]",
  ),
  relation(
    "firm",
    "firm",
    "investor|funded by|backer",
    "[Y] ~invested in [X]|[X] is ~funded by [Y]|[X] ~raised capital from [Y]|[Y] ~financed [X]",
  ),
  relation(
    "firm",
    "firm",
    "sued|plaintiff against|lawsuit against",
    "[X] ~sued [Y]|[X] ~took [Y] to court|[Y] was ~sued by [X]|[Y] ~faced a lawsuit from [X]",
  ),
  relation(
    "firm",
    "firm",
    "supplier|buys from|customer of",
    "[Y] ~supplies [X]|[X] ~orders its parts from [Y]|[Y] ~delivers goods to [X]|[X] is ~a client of [Y]",
  ),
  relation(
    "firm",
    "firm",
    "auditor|audited by",
    "[Y] ~audited [X]|[Y] ~checked the accounts of [X]|[X] was ~audited by [Y]",
  ),
  mutual(
    "firm",
    "competitor|competes with|rival",
    "[X] ~competes with [Y]|[X] and [Y] are ~rivals|[X] ~fights [Y] for market share",
  ),
  mutual(
    "firm",
    "partner|partnered with|alliance",
    "[X] ~teamed up with [Y]|[X] and [Y] ~formed an alliance|[X] ~signed a partnership with [Y]",
  ),
  relation(
    "firm",
    "thing",
    "sells|offers|goods sold",
    "[X] ~sells [Y]|[X] ~stocks [Y]|[Y] are ~on sale at [X]|[Y] are ~offered by [X]",
  ),
  relation(
    "firm",
    "thing",
    "recalled|product recall",
    "[X] ~recalled [Y]|[X] ~withdrew [Y] from sale|[Y] were ~pulled from shops by [X]",
  ),
  relation(
    "firm",
    "money",
    "revenue|earned|income",
    "[X] ~earned [Y]|[X] ~reported sales of [Y]|[X] ~took in [Y]|[Y] was ~made by [X]",
  ),
  relation(
    "firm",
    "money",
    "fine|fined|penalty",
    "[X] was ~fined [Y]|[X] ~paid a penalty of [Y]|a fine of [Y] was ~imposed on [X]",
  ),
  relation(
    "firm",
    "place",
    "exports to|export market",
    "[X] ~exports to [Y]|[X] ~ships goods to [Y]|[Y] ~imports from [X]",
  ),
  relation(
    "firm",
    "team",
    "sponsors|sponsor of",
    "[X] ~sponsors [Y]|[Y] is ~sponsored by [X]|[Y] ~signed a sponsorship deal with [X]",
  ),
  relation(
    "team",
    "team",
    "defeated|beat|won against",
    "[X] ~beat [Y]|[Y] ~lost to [X]|[Y] were ~knocked out by [X]|[X] ~triumphed over [Y]",
  ),
  relation("team", "team", "lost to|beaten by", "[Y] ~beat [X]|[X] ~lost to [Y]|[X] ~fell to [Y]|[Y] ~overcame [X]"),
  relation(
    "team",
    "person",
    "coach|trained by|trainer",
    "[Y] ~coached [X]|[X] ~appointed [Y] as coach|[X] were ~trained by [Y]",
  ),
  relation(
    "person",
    "person",
    "teacher|student of|mentor",
    "[Y] ~taught [X]|[X] ~studied under [Y]|[X] was ~mentored by [Y]|[X] ~took lessons from [Y]",
  ),
  relation(
    "person",
    "person",
    "criticised|critic of|attacked in words",
    "[X] ~criticised [Y]|[Y] was ~condemned by [X]|[X] ~spoke out against [Y]|[Y] ~drew criticism from [X]",
  ),
  relation(
    "person",
    "person",
    "praised|admires",
    "[X] ~praised [Y]|[X] ~spoke highly of [Y]|[Y] ~won praise from [X]|[Y] was ~commended by [X]",
  ),
  relation(
    "person",
    "person",
    "rescued|saved|rescuer of",
    "[X] ~rescued [Y]|[Y] was ~saved by [X]|[X] ~pulled [Y] to safety",
  ),
  relation(
    "person",
    "person",
    "robbed|stole from",
    "[X] ~robbed [Y]|[Y] was ~mugged by [X]|[X] ~stole a wallet from [Y]",
  ),
  relation(
    "person",
    "person",
    "arrested by|arresting officer",
    "[Y] ~arrested [X]|[X] was ~detained by [Y]|[Y] ~took [X] into custody",
  ),
  relation(
    "person",
    "person",
    "lawyer|represented by|attorney",
    "[Y] ~defended [X] in court|[X] ~retained [Y] as counsel|[X] was ~represented by [Y]",
  ),
  relation(
    "person",
    "person",
    "creditor|owes|in debt to",
    "[X] ~owes [Y] money|[Y] ~lent money to [X]|[X] ~borrowed from [Y]",
  ),
  relation(
    "person",
    "person",
    "interviewed|interviewer of",
    "[X] ~interviewed [Y]|[Y] ~gave an interview to [X]|[Y] was ~questioned by [X]",
  ),
  mutual(
    "person",
    "friend|friend of|friends with",
    "[X] ~befriended [Y]|[X] and [Y] are ~friends|[X] is ~a close friend of [Y]",
  ),
  mutual("person", "met|meeting with", "[X] ~met [Y]|[X] and [Y] ~held talks|[X] ~sat down with [Y]"),
  relation(
    "person",
    "place",
    "visited|travelled to|destination",
    "[X] ~visited [Y]|[X] ~flew to [Y]|[Y] ~welcomed [X] on a visit|[X] ~made a trip to [Y]",
  ),
  relation(
    "person",
    "place",
    "place of burial|buried in",
    "[X] was ~buried in [Y]|[X] was ~laid to rest in [Y]|[Y] ~holds the grave of [X]",
  ),
  relation(
    "person",
    "subject",
    "teaches|subject taught",
    "[X] ~teaches [Y]|[Y] is ~taught by [X]|[X] ~gives classes in [Y]",
  ),
  relation(
    "person",
    "illness",
    "diagnosis|suffers from|medical condition",
    "[X] ~suffers from [Y]|[X] was ~diagnosed with [Y]|[Y] ~struck [X]|[X] ~developed [Y]",
  ),
  relation(
    "person",
    "drug",
    "medication|takes|prescription",
    "[X] ~takes [Y]|[Y] was ~prescribed to [X]|[X] was ~put on [Y]",
  ),
  relation(
    "drug",
    "illness",
    "treats|treatment for|indication",
    "[X] ~treats [Y]|[Y] is ~treated with [X]|[X] ~relieves [Y]|[Y] ~responds to [X]|[X] is ~effective against [Y]",
  ),
  relation(
    "drug",
    "illness",
    "prevents|protects against",
    "[X] ~prevents [Y]|[X] ~wards off [Y]|[Y] is ~prevented by [X]|[X] ~lowers the risk of [Y]",
  ),
  relation(
    "drug",
    "symptom",
    "side effect|adverse effect|induces",
    "[X] ~induces [Y]|[Y] is ~a side effect of [X]|[Y] ~followed treatment with [X]|[X] ~brings on [Y]",
  ),
  mutual(
    "drug",
    "interacts with|interaction",
    "[X] ~interacts with [Y]|[X] and [Y] ~interact|[X] ~interferes with [Y]",
  ),
  relation(
    "illness",
    "symptom",
    "symptom|has symptom|presents with",
    "[Y] is ~a symptom of [X]|[X] ~presents with [Y]|[Y] ~signals [X]|[X] is ~marked by [Y]",
  ),
  relation(
    "protein",
    "protein",
    "inhibits|inhibitor of|downregulates",
    "[X] ~inhibits [Y]|[Y] is ~suppressed by [X]|[X] ~blocks [Y]|[X] ~represses the expression of [Y]",
  ),
  relation(
    "protein",
    "protein",
    "activates|activator of|upregulates",
    "[X] ~activates [Y]|[Y] is ~stimulated by [X]|[X] ~switches on [Y]|[X] ~enhances the expression of [Y]",
  ),
  mutual("protein", "binds|binding partner", "[X] ~binds to [Y]|[X] and [Y] ~form a complex|[X] ~attaches to [Y]"),
  relation(
    "force",
    "outcome",
    "increases|raises",
    "[X] ~increases [Y]|[X] ~drives up [Y]|[Y] is ~boosted by [X]|[Y] ~rises with [X]",
  ),
  relation(
    "force",
    "outcome",
    "reduces|decreases|lowers",
    "[X] ~reduces [Y]|[X] ~cuts [Y]|[Y] is ~curbed by [X]|[Y] ~falls with [X]",
  ),
  relation(
    "outcome",
    "force",
    "caused by|result of|due to",
    "[Y] ~triggers [X]|[X] ~results from [Y]|[X] is ~brought about by [Y]|[Y] ~gives rise to [X]|[X] ~stems from [Y]",
  ),
  relation(
    "animal",
    "food",
    "eats|diet|preys on",
    "[X] ~eat [Y]|[X] ~feed on [Y]|[Y] are ~eaten by [X]|[Y] are ~food for [X]",
  ),
  relation(
    "thing",
    "stuff",
    "material|made of|made from",
    "[X] are ~made of [Y]|[X] are ~built from [Y]|[Y] ~goes into [X]",
  ),
  relation(
    "task",
    "need",
    "requires|depends on|prerequisite",
    "[X] ~requires [Y]|[X] ~calls for [Y]|[Y] is ~needed for [X]|[X] ~relies on [Y]",
  ),
  relation("place", "thing", "banned|prohibits", "[X] ~banned [Y]|[Y] were ~outlawed in [X]|[X] ~forbids [Y]"),
];

/** Relations that say the same or the reverse, by their first name. Neither is a negative for the other. */
export const ALIKE: readonly (readonly string[])[] = [
  ["invested in", "investor"],
  ["defeated", "lost to"],
  ["caused by", "causes", "increases", "side effect", "symptom"],
  ["P361", "P527", "component of"],
  ["P463", "one of the group"],
  ["P176", "P1056", "P170", "produced by"],
  ["P921", "is about"],
  ["P495", "comes from", "material"],
  ["P131", "P150"],
  ["P155", "P156", "P1365", "P1366"],
  ["P22", "P25", "P40"],
  ["P355", "P749", "P127"],
  ["P710", "P1344", "P1923"],
  ["P674", "P1441"],
  ["P403", "P974"],
  ["P101", "teaches"],
];

/** Frames in which two things merely occur together. */
export const UNRELATED = [
  "[X] heard a radio programme about [Y]",
  "[X] asked a stranger about [Y]",
  "[X] once had a dream about [Y]",
  "[X] looked up [Y] in an encyclopedia",
  "[X] saw an advertisement that mentioned [Y]",
  "[X] knows little of [Y]",
  "[X] and [Y] appear on the same page",
  "the newspaper mentioned both [X] and [Y]",
  "the quiz had questions on [X] and on [Y]",
  "[X] was in the news, and so was [Y]",
  "we talked about [X] before turning to [Y]",
  "[X] has nothing to do with [Y]",
  "a photograph of [X] hung beside one of [Y]",
];
