package dev.loopless.front.api.editor;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Tuple;

/** Builds what signature help shows. */
public final class Signatures {
  private Signatures() {}

  /**
   * One way to call something. Parameters go as offsets, since an editor that searched the label
   * for {@code a} would find it in {@code add a b}.
   *
   * @param parameters the parts of the label that are parameters, in order
   */
  public static SignatureInformation of(String label, List<String> parameters, String markdown) {
    List<ParameterInformation> places = new ArrayList<>();
    int end = label.length();
    for (int at = parameters.size() - 1; at >= 0; at--) {
      String parameter = parameters.get(at);
      int start = label.lastIndexOf(parameter, end - parameter.length());
      ParameterInformation place = new ParameterInformation();
      place.setLabel(Tuple.two(start, start + parameter.length()));
      places.add(0, place);
      end = start;
    }
    return new SignatureInformation(label, Markdown.content(markdown), places);
  }
}
