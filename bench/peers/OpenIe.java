import edu.stanford.nlp.ie.util.RelationTriple;
import edu.stanford.nlp.ling.CoreAnnotations.SentencesAnnotation;
import edu.stanford.nlp.naturalli.NaturalLogicAnnotations.RelationTriplesAnnotation;
import edu.stanford.nlp.pipeline.StanfordCoreNLP;
import module java.base;

/**
 * Stanford OpenIE as a filter like `tercet extract --lines`: a sentence a line in, and a line for each out, in order.
 * That line has four fields per triplet, all joined by tabs: confidence, relation, head and tail.
 */
public final class OpenIe {
  private OpenIe() {}

  /** Takes the number of threads, each of which works on a sentence of its own. */
  static void main(String[] parameters) throws IOException {
    Properties settings = new Properties();
    // Only what OpenIE needs: named entities and coreference would slow it down several times.
    settings.setProperty("annotators", "tokenize,pos,lemma,depparse,natlog,openie");
    settings.setProperty("ssplit.isOneSentence", "true");
    StanfordCoreNLP pipeline = new StanfordCoreNLP(settings);

    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    PrintStream output = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    try (ExecutorService workers = Executors.newFixedThreadPool(Integer.parseInt(parameters[0]))) {
      CompletableFuture<Void> printed = CompletableFuture.completedFuture(null);
      for (String line; (line = input.readLine()) != null; ) {
        String sentence = line;
        CompletableFuture<String> found = CompletableFuture.supplyAsync(() -> extract(pipeline, sentence), workers);
        printed = printed.thenAcceptBoth(found, (_, triplets) -> output.println(triplets));
        printed.exceptionally(OpenIe::fail);
      }
      printed.join();
    }
  }

  private static String extract(StanfordCoreNLP pipeline, String sentence) {
    return pipeline.process(sentence).get(SentencesAnnotation.class).stream()
        .flatMap(parsed -> parsed.get(RelationTriplesAnnotation.class).stream())
        .map(OpenIe::fields)
        .collect(Collectors.joining("\t"));
  }

  private static String fields(RelationTriple triplet) {
    return String.join(
        "\t", String.valueOf(triplet.confidence), triplet.relationGloss(), triplet.subjectGloss(), triplet.objectGloss());
  }

  /** Whoever waits for the next line would otherwise wait for ever. */
  private static Void fail(Throwable cause) {
    cause.printStackTrace();
    System.exit(1);
    return null;
  }
}
