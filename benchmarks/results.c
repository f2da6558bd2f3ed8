#include "benchmarks/results.h"

#include "benchmarks/bench.h"

int figure_decimals(double figure)
{
    return figure > 0 ? (int)min_of(max_of(2 - floor(log10(figure)), 0), 6) : 0;
}

bool row_is_missed(const result_row *r)
{
    return r->goal > 0 && !(r->kind == ROW_LEAD ? r->ratio >= r->goal : r->ratio <= r->goal);
}

static void describe_amount(char text[FIGURE_SIZE], double amount, const char *unit)
{
    snprintf(text, FIGURE_SIZE, "%.*f %s", amount == floor(amount) ? 0 : figure_decimals(amount),
             amount, unit);
}

row_text row_describe(const result_row *r)
{
    row_text text = { .verdict = r->kind == ROW_SKIPPED ? "skipped" : "" };
    if (r->kind == ROW_SKIPPED) {
        return text;
    }
    bool lead = r->kind == ROW_LEAD;
    int decimals = figure_decimals(r->ratio);
    describe_amount(text.ours, r->ours, r->unit);
    describe_amount(text.theirs, r->theirs, r->unit);
    snprintf(text.ratio, sizeof text.ratio, "%.*f× as %s", decimals, r->ratio,
             lead ? "fast" : "much");
    if (r->low < r->high) {
        snprintf(text.spread, sizeof text.spread, "%.*f to %.*f", decimals, r->low, decimals,
                 r->high);
    }
    if (r->goal > 0) {
        snprintf(text.goal, sizeof text.goal, "at %s %.3g", lead ? "least" : "most", r->goal);
        text.verdict = row_is_missed(r) ? "MISSED" : "met";
    }
    return text;
}

static result_row *add_row(results *out, row_kind kind, const char *work, const char *peer)
{
    bench_expect(out->count < ROW_LIMIT, "there are over %d rows", ROW_LIMIT);
    result_row *r = &out->rows[out->count++];
    *r = (result_row){ kind };
    memcpy(r->name, out->running, sizeof r->name);
    snprintf(r->work, sizeof r->work, "%s", work);
    snprintf(r->peer, sizeof r->peer, "%s", peer);
    return r;
}

static void add_comparison(results *out, row_kind kind, const comparison *measured)
{
    result_row *r = add_row(out, kind, measured->work, measured->peer);
    snprintf(r->headline, sizeof r->headline, "%s", measured->headline ? measured->headline : "");
    snprintf(r->unit, sizeof r->unit, "%s", measured->unit ? measured->unit : "ms");
    series ratios = kind == ROW_LEAD ? series_ratios(measured->theirs, measured->ours)
                                     : series_ratios(measured->ours, measured->theirs);
    r->ours = series_median(measured->ours);
    r->theirs = series_median(measured->theirs);
    r->ratio = series_median(&ratios);
    r->low = series_quantile(&ratios, 0.25);
    r->high = series_quantile(&ratios, 0.75);
    r->goal = measured->goal;

    row_text text = row_describe(r);
    printf("%s\n  engine %s, %s %s: %s", r->work, text.ours, r->peer, text.theirs, text.ratio);
    if (text.spread[0]) {
        printf(" (%s)", text.spread);
    }
    if (text.goal[0]) {
        printf("; %s: %s", text.goal, text.verdict);
    }
    putchar('\n');
}

void results_add_lead(results *out, const comparison *measured)
{
    add_comparison(out, ROW_LEAD, measured);
}

void results_add_cost(results *out, const comparison *measured)
{
    add_comparison(out, ROW_COST, measured);
}

void results_skip(results *out, const char *work, const char *missing)
{
    add_row(out, ROW_SKIPPED, work, missing);
    printf("%s\n  skipped: it needs %s\n", work, missing);
}
