package dev.loopless.testing.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The first few of the models that {@code make soak} runs. */
class GeneratedModelsTest {
  @Test
  void agreeWithTheReferenceOnEveryTarget() {
    List<Soak.Result> results = LongStream.range(0, 60).mapToObj(Soak::run).toList();
    assertThat(results.stream().flatMap(result -> result.failure().stream())).isEmpty();
    assertThat(results).allMatch(Soak.Result::decided).anyMatch(Soak.Result::built);
    assertThat(results).extracting(Soak.Result::family).contains(Family.values());
  }

  @Test
  void aFailureShrinksToWhatCausesIt() {
    Model failing =
        LongStream.range(0, 1000)
            .mapToObj(seed -> Model.of(new Genes(seed)))
            .filter(model -> model.source().contains("tanh") && model.source().contains("k1"))
            .findFirst()
            .orElseThrow();
    Model shrunk = Shrinker.shrink(failing, model -> model.source().contains("tanh"));
    assertThat(shrunk.source()).contains("tanh", "SVector{1}").doesNotContain("k1");
  }
}
