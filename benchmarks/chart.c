#include "benchmarks/chart.h"

#include "benchmarks/bench.h"

enum { WIDTH = 860, LABELS_END = 390, PLOT_LEFT = 402, PLOT_RIGHT = 780, TOP = 84, PITCH = 24 };

// It brings its own background, so that it can be read on any page.
static const char style[] =
    "<style>\n"
    "svg{font:13px sans-serif}\n"
    ".page{fill:#fff;stroke:#d0d7de}.grid{stroke:#e4e8ec}.ink{stroke:#1f2328}\n"
    "text{fill:#1f2328}.quiet{fill:#59636e}.ahead{fill:#4c9be8}.behind{fill:#f0883e}\n"
    ".goal{fill:#fff;stroke:#1f2328;stroke-width:1.3}\n"
    "@media (prefers-color-scheme:dark){\n"
    ".page{fill:#0d1117;stroke:#3d444d}.grid{stroke:#262c36}.ink{stroke:#e6edf3}\n"
    "text{fill:#e6edf3}.quiet{fill:#9198a1}.ahead{fill:#2f76c4}.behind{fill:#c8641c}\n"
    ".goal{fill:#0d1117;stroke:#e6edf3}}\n"
    "</style>\n";

// The powers of two at the ends of the plot.
typedef struct axis {
    int least, most;
} axis;

// Turns one of a row's ratios so that more is better.
static double lead_of(const result_row *r, double ratio)
{
    return r->kind == ROW_LEAD ? ratio : 1 / ratio;
}

static double x_of(axis scale, double lead)
{
    return lerp(PLOT_LEFT, PLOT_RIGHT, (log2(lead) - scale.least) / (scale.most - scale.least));
}

static void widen(axis *scale, double lead)
{
    scale->least = (int)min_of(scale->least, floor(log2(lead)));
    scale->most = (int)max_of(scale->most, ceil(log2(lead)));
}

static void write_text(const char *text, FILE *out)
{
    for (; *text; text++) {
        fprintf(out, strchr("<>&", *text) ? "&#%d;" : "%c", *text);
    }
}

static void write_goal(double x, double y, FILE *out)
{
    fprintf(out, "<path class=\"goal\" d=\"M%.1f %.1fl4.5 4.5-4.5 4.5-4.5-4.5z\"/>\n", x, y - 4.5);
}

static void write_spread(double from, double to, double y, FILE *out)
{
    fprintf(out, "<path class=\"ink\" fill=\"none\" d=\"M%.1f %.1fv8m0-4H%.1fm0-4v8\"/>\n", from,
            y - 4, to);
}

static void write_heading(FILE *out)
{
    fprintf(out, "<text x=\"20\" y=\"32\" font-size=\"17\" font-weight=\"bold\">"
                 "engine-run against its peers</text>\n"
                 "<text class=\"quiet\" x=\"20\" y=\"52\">"
                 "How many times as fast it is, or in memory as small</text>\n"
                 "<rect class=\"ahead\" x=\"500\" y=\"22\" width=\"12\" height=\"12\"/>\n"
                 "<text x=\"518\" y=\"32\">ahead</text>\n"
                 "<rect class=\"behind\" x=\"576\" y=\"22\" width=\"12\" height=\"12\"/>\n"
                 "<text x=\"594\" y=\"32\">behind</text>\n"
                 "<text x=\"682\" y=\"32\">quartiles</text>\n"
                 "<text x=\"770\" y=\"32\">goal</text>\n");
    write_spread(656, 676, 28, out);
    write_goal(759, 28, out);
}

static void write_grid(axis scale, int bottom, FILE *out)
{
    int step = 1 + (scale.most - scale.least) / 10;
    for (int power = scale.least / step * step; power <= scale.most; power += step) {
        double x = x_of(scale, exp2(power));
        fprintf(out, "<path class=\"%s\" d=\"M%.1f %dV%d\"/>\n", power ? "grid" : "ink", x, TOP - 4,
                bottom);
        fprintf(out,
                "<text class=\"quiet\" x=\"%.1f\" y=\"%d\" text-anchor=\"middle\" "
                "font-size=\"11\">%s%.0f%s</text>\n",
                x, TOP - 10, power < 0 ? "1/" : "", exp2(abs(power)), power < 0 ? "" : "×");
    }
}

static void write_bar(const result_row *r, axis scale, double y, FILE *out)
{
    double lead = lead_of(r, r->ratio), even = x_of(scale, 1), end = x_of(scale, lead);
    fprintf(out, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">", LABELS_END, y + 4.5);
    write_text(r->headline, out);
    fputs("<tspan class=\"quiet\" font-size=\"11\" dx=\"8\">", out);
    write_text(r->peer, out);
    fprintf(out,
            "</tspan></text>\n<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" "
            "height=\"16\"/>\n",
            lead >= 1 ? "ahead" : "behind", min_of(even, end), y - 8, fabs(end - even));
    if (r->goal > 0) {
        write_goal(x_of(scale, lead_of(r, r->goal)), y, out);
    }
    write_spread(x_of(scale, lead_of(r, r->low)), x_of(scale, lead_of(r, r->high)), y, out);
    fprintf(out,
            "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\" font-weight=\"bold\">%.*f×</text>\n",
            WIDTH - 20, y + 4.5, figure_decimals(lead * 10), lead);
}

void chart_write(const results *all, FILE *out)
{
    const result_row *shown[ROW_LIMIT];
    axis scale = { -1, 1 };
    int count = 0;
    for (const result_row *r = all->rows; r < all->rows + all->count; r++) {
        if (r->headline[0]) {
            shown[count++] = r;
            widen(&scale, lead_of(r, r->low));
            widen(&scale, lead_of(r, r->high));
            widen(&scale, r->goal > 0 ? lead_of(r, r->goal) : 1);
        }
    }
    int bottom = TOP + count * PITCH, height = bottom + 16;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" role=\"img\">\n<title>engine-run against its peers</title>\n%s"
            "<rect class=\"page\" x=\"0.5\" y=\"0.5\" width=\"%d\" height=\"%d\" rx=\"6\"/>\n",
            WIDTH, height, WIDTH, height, style, WIDTH - 1, height - 1);
    write_heading(out);
    write_grid(scale, bottom, out);
    for (int i = 0; i < count; i++) {
        write_bar(shown[i], scale, TOP + (i + 0.5) * PITCH, out);
    }
    fputs("</svg>\n", out);
}
