package dev.loopless.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.source.SourceFile;
import dev.loopless.verify.Finished;
import dev.loopless.verify.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Sets up Neovim as the manual says, with what {@code make editors} has built. */
@Tag("toolchain")
final class NeovimTest {
  @Test
  void aUserMendsAnErrorJumpsRenamesHoversAndAddsAFile() throws IOException {
    try (ScratchFolder folder = new ScratchFolder()) {
      folder.write(
          "gram.mx",
          "@matexpr function gram(𝐴::SMatrix{3,2})\n  G = 𝐴' * 𝐴\n  tr(𝐴' * 𝐴) * oops\nend\n");
      folder.write(
          "init.lua",
          """
          vim.opt.runtimepath:append(vim.env.ROOT .. '/target/editors/vim')
          vim.g.loopless_path = vim.env.ROOT .. '/bin/loopless'
          """);
      folder.write("session.lua", SourceFile.resource(NeovimTest.class, "session.lua").text());
      Finished neovim =
          folder.run(
              List.of(
                  "env",
                  "--chdir=" + folder.path("."),
                  "ROOT=" + Path.of("").toAbsolutePath(),
                  "nvim",
                  "--headless",
                  "-n",
                  "-i",
                  "NONE",
                  "-u",
                  "init.lua",
                  "-S",
                  "session.lua",
                  "gram.mx"),
              Duration.ofMinutes(2));

      List<String> report = Files.readAllLines(folder.path("report"));
      assertThat(report)
          .as(neovim.err())
          .startsWith("oops", "  Γ = 𝐴' * 𝐴", "  tr(𝐴' * 𝐴) * Γ");
      assertThat(report.get(3)).contains("2×2 symmetric");
    }
  }
}
