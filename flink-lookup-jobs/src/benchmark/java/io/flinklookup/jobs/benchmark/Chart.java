package io.flinklookup.jobs.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Draws each row of the performance page that has a ratio and a target. Run it after changing that
 * page.
 */
public final class Chart {
  private static final Pattern TARGET =
      Pattern.compile("\\| (.+?) \\|.* ([\\d.]+)x \\| ([\\d.]+)x: (met|missed) \\|");
  private static final int ROW = 22;
  private static final int AXIS = 420;
  private static final int PIXELS_A_DOUBLING = 48;
  private static final double LEAST = 0.25;

  private Chart() {}

  /** Takes the docs' folder. */
  public static void main(String[] arguments) throws IOException {
    Files.writeString(
        Path.of(arguments[0], "performance.svg"),
        of(Files.readAllLines(Path.of(arguments[0], "performance.md"))));
  }

  public static String of(List<String> page) {
    var rows = new StringBuilder();
    String heading = "";
    int y = ROW;
    for (String line : page) {
      Matcher row = TARGET.matcher(line);
      if (line.startsWith("## ")) {
        heading = line.substring(3);
      } else if (row.matches()) {
        if (!heading.isEmpty()) {
          y += ROW;
          rows.append(
              "<text x=\"8\" y=\"%d\" font-weight=\"bold\">%s</text>\n".formatted(y, heading));
          heading = "";
        }
        y += ROW;
        rows.append(bar(row, y));
      }
    }
    return """
      <svg xmlns="http://www.w3.org/2000/svg" width="900" height="%1$d" font-family="sans-serif" font-size="13">
      <rect width="900" height="%1$d" fill="white"/>
      <text x="8" y="18">Our speed as a multiple of the peer's, on a log scale. The grey line is 1x, a black tick the target, and an orange bar a miss.</text>
      %2$s<path d="M%3$d 30V%1$d" stroke="#888"/>
      </svg>
      """
        .formatted(y + ROW, rows, x(1));
  }

  private static String bar(Matcher row, int y) {
    int end = x(Double.parseDouble(row.group(2)));
    int target = x(Double.parseDouble(row.group(3)));
    return "<text x=\"20\" y=\"%d\">%s</text><rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" fill=\"%s\"/><path d=\"M%d %dv18\" stroke=\"black\" stroke-width=\"2\"/><text x=\"%d\" y=\"%1$d\">%sx</text>\n"
        .formatted(
            y,
            row.group(1).replace("`", ""),
            AXIS,
            y - 12,
            end - AXIS,
            row.group(4).equals("met") ? "#3b78b4" : "#e8912d",
            target,
            y - 14,
            Math.max(end, target) + 6,
            row.group(2));
  }

  private static int x(double ratio) {
    return AXIS + (int) Math.round(Math.log(ratio / LEAST) / Math.log(2) * PIXELS_A_DOUBLING);
  }
}
