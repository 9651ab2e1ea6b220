import type { Protocol } from '../../classroom/protocol.js';
import { PUBLISHED_BASE, PUBLISHED_DF } from '../effects.js';
import { DEAL_DF, DEAL_SPREAD } from '../shared-deals.js';
import { rStudy } from './r-study.js';
import type { ColumnType, Sheet } from './sheet.js';

const LETTERS: Readonly<Record<ColumnType, string>> = { text: 'c', integer: 'i', number: 'n', boolean: 'l', time: 't' };

function loading(sheets: readonly Sheet[]): string {
  const reads = sheets.map(({ file, columns }) => {
    const types = columns.map(({ type }) => LETTERS[type]).join('');
    return `${file.replace('.csv', '')} <- read_sheet("${file}", "${types}")`;
  });
  return `# Loads a Chiptable bundle, repeats the estimates of summary.json, and fits the mixed model of arXiv 2602.12089.
# Run "Rscript analysis.R" from anywhere, or source() it from the bundle's folder. codebook.md explains every column.
# It needs lme4 and sandwich: install.packages(c("lme4", "sandwich")), or Debian's r-cran-lme4 and r-cran-sandwich.

script <- gsub("~+~", " ", sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)), fixed = TRUE)
folder <- if (length(script) == 1 && file.exists(file.path(dirname(script), "games.csv"))) dirname(script) else "."
options(width = 160)

# types has a letter for each column: character, integer, numeric, logical or time.
read_sheet <- function(file, types) {
  types <- strsplit(types, "")[[1]]
  classes <- c(c = "character", i = "integer", n = "numeric", l = "logical", t = "character")[types]
  sheet <- read.csv(file.path(folder, file), colClasses = unname(classes), encoding = "UTF-8")
  for (column in which(types == "t")) {
    sheet[[column]] <- as.POSIXct(sheet[[column]], format = "%Y-%m-%dT%H:%M:%OSZ", tz = "UTC")
  }
  sheet
}

${reads.join('\n')}
`;
}

function published(field: 'mean' | 'error'): string {
  return `c(NA, ${([2, 3, 4] as const).map((colors) => PUBLISHED_BASE[colors][field]).join(', ')})`;
}

const SAMPLES = `
# People without AI in arXiv 2509.09071, by the number of colours.
base_mean <- ${published('mean')}
base_error <- ${published('error')}
base_df <- ${PUBLISHED_DF}
# How much the mean scaled surplus varies from one shared deal to another, among simulated people.
deal_spread <- ${DEAL_SPREAD}
deal_df <- ${DEAL_DF}

# y is the scaled surplus above the published base. One player's share of that base is a third.
trios <- games[games$analysed, ]
design <- trios[c("game_id", "group_id", "deal_id", "position", "mode", "colors")]
seats <- merge(players, design, by = "game_id")
seats$share <- rep(1 / 3, nrow(seats))
seats$uptake <- as.numeric(seats$helped_on_offer)
seats$y <- seats$scaled_gain - base_mean[seats$colors] / 3
trios$share <- rep(1, nrow(trios))
trios$uptake <- as.numeric(tapply(seats$uptake, seats$game_id, mean)[trios$game_id])
trios$y <- trios$scaled_surplus - base_mean[trios$colors]
non_users <- seats[!seats$helped_on_offer & seats$stand_in_moves == 0, ]
offers <- merge(decisions, design, by = "game_id")
offers <- subset(offers, kind == "offer" & actor %in% c("player", "delegate") & final != "pass" & mode != "none")

modes <- intersect(c("all", "advisor", "coach", "delegate", "hint"), trios$mode)
has_arm <- "none" %in% trios$mode
`;

const ESTIMATORS = `
# The mean of y, or with "first" the difference between two means. The error is CR2, clustered by group, and the
# degrees of freedom are Satterthwaite's (Bell and McCaffrey, 2002).
robust <- function(y, group, first = NULL) {
  result <- c(n = length(y), clusters = length(unique(group)), estimate = NA, error = NA, df = NA)
  sides <- if (is.null(first)) list(group) else list(group[first], group[!first])
  groups <- min(lengths(lapply(sides, unique)))
  if (groups == 0) return(result)
  model <- if (is.null(first)) lm(y ~ 1) else lm(y ~ first)
  last <- length(coef(model))
  result["estimate"] <- coef(model)[last]
  if (groups == 1 || max(abs(residuals(model))) < 1e-9) return(result)
  error <- sqrt(max(0, sandwich::vcovCL(model, cluster = group, type = "HC2")[last, last]))
  if (error < 1e-9) return(result)
  x <- model.matrix(model)
  bread <- solve(crossprod(x))
  influence <- sapply(split(seq_along(y), group), function(rows) {
    own <- x[rows, , drop = FALSE]
    parts <- eigen(diag(length(rows)) - own %*% bread %*% t(own), symmetric = TRUE)
    column <- numeric(length(y))
    column[rows] <- parts$vectors %*% (crossprod(parts$vectors, own %*% bread[, last]) / sqrt(parts$values))
    qr.resid(model$qr, column)
  })
  overlap <- crossprod(influence)
  result[c("error", "df")] <- c(error, sum(diag(overlap))^2 / sum(overlap^2))
  result
}

# Adds independent noise. The degrees of freedom become Welch's.
add_error <- function(result, added, df) {
  error <- sqrt(result[["error"]]^2 + added^2)
  result[c("error", "df")] <- c(error, error^4 / (result[["error"]]^4 / result[["df"]] + added^4 / df))
  result
}

# Tables that played the same deal share its luck. It cancels out where the deal stands equally on both sides.
allow_for_deals <- function(result, rows, first, uptake = 1) {
  if (is.na(result[["error"]])) return(result)
  weight <- ifelse(first, 1 / sum(first), -1 / sum(!first)) * rows$share / uptake
  shared <- tapply(rows$game_id, rows$deal_id, function(ids) length(unique(ids)) > 1)
  add_error(result, deal_spread * sqrt(sum(tapply(weight, rows$deal_id, sum)[shared]^2)), deal_df)
}

# The intent-to-treat effect, or with adjust = TRUE that effect over the uptake, by the delta method.
effect <- function(rows, mode, adjust = FALSE) {
  rows <- rows[rows$mode %in% c(mode, "none"), ]
  contrast <- function(y) robust(y, rows$group_id, if (has_arm) rows$mode == mode)
  result <- contrast(rows$y)
  uptake <- if (adjust) contrast(rows$uptake)[["estimate"]] else 1
  if (is.na(result[["estimate"]]) || abs(uptake) < 1e-12) return(replace(result, -(1:2), NA))
  if (adjust) {
    ratio <- result[["estimate"]] / uptake
    result <- contrast(rows$y - ratio * rows$uptake)
    result[c("estimate", "error")] <- c(ratio, result[["error"]] / uptake)
  }
  result <- allow_for_deals(result, rows, rows$mode == mode, uptake)
  if (has_arm) return(result)
  # The published mean has noise of its own.
  base <- sqrt(sum((tapply(rows$share * base_error[rows$colors], rows$colors, sum) / nrow(rows))^2)) / uptake
  add_error(result, base, base_df)
}
`;

const ESTIMATES = String.raw`
# Each estimate is named by its place in summary.json.
found <- list()
# Holm's correction is made within each family.
families <- character()
joint_surplus <- function(prefix, offers) {
  for (per in c("perOffer", "perTrade")) {
    rows <- if (per == "perTrade") offers[offers$traded, ] else offers
    name <- paste0(prefix, "jointSurplus.", per, ".", c("assisted", "manual", "difference"))
    found[[name[1]]] <<- with(rows[rows$assisted, ], robust(joint_gain_cents, group_id))
    found[[name[2]]] <<- with(rows[!rows$assisted, ], robust(joint_gain_cents, group_id))
    found[[name[3]]] <<- with(rows, robust(joint_gain_cents, group_id, assisted))
  }
}
for (each in unique(trios$mode)) {
  found[[paste0("modes.", each, ".scaledSurplus")]] <- with(trios[trios$mode == each, ], robust(scaled_surplus, group_id))
}
for (each in modes) {
  prefix <- paste0("modes.", each, ".")
  found[[paste0(prefix, "group")]] <- effect(trios, each)
  found[[paste0(prefix, "individual")]] <- effect(seats, each)
  found[[paste0(prefix, "uptake")]] <- with(seats[seats$mode == each, ], robust(uptake, group_id))
  found[[paste0(prefix, "groupAdjusted")]] <- effect(trios, each, adjust = TRUE)
  found[[paste0(prefix, "individualAdjusted")]] <- effect(seats, each, adjust = TRUE)
  found[[paste0(prefix, "spillover")]] <- effect(non_users, each)
  joint_surplus(prefix, offers[offers$mode == each, ])
}
for (pair in if (length(modes) > 1) combn(modes, 2, simplify = FALSE)) {
  rows <- trios[trios$mode %in% pair, ]
  gap <- robust(rows$y, rows$group_id, rows$mode == pair[2])
  found[[paste0("between.", pair[2], "-", pair[1])]] <- allow_for_deals(gap, rows, rows$mode == pair[2])
}
joint_surplus("", offers)
for (family in c("[.]group$", "[.]individual$", "^between")) families[grep(family, names(found), value = TRUE)] <- family

if (any(games$simulated)) cat("SIMULATED: these people are not real.\n")
`;

const REPORT = String.raw`
estimates <- as.data.frame(do.call(rbind, found))
estimates$low <- with(estimates, estimate - qt(0.975, df) * error)
estimates$high <- with(estimates, estimate + qt(0.975, df) * error)
estimates$p <- with(estimates, 2 * pt(-abs(estimate / error), df))
estimates$p_holm <- NA_real_
for (family in unique(families)) {
  members <- rownames(estimates) %in% names(families)[families == family]
  estimates$p_holm[members] <- p.adjust(estimates$p[members], "holm")
}
# A share's interval is Wilson's at the effective sample size, which stays between 0 and 1.
shares <- grepl("[.](uptake|share)$", rownames(estimates)) & estimates$clusters > 1
estimates[shares, c("low", "high")] <- with(estimates[shares, ], {
  size <- ifelse(is.na(error), clusters, pmin(n, estimate * (1 - estimate) / error^2))
  pull <- qt(0.975, ifelse(is.na(df), clusters - 1, df))^2 / size
  reach <- sqrt(pmax(0, pull * estimate * (1 - estimate) + pull^2 / 4))
  list((estimate + pull / 2 - reach) / (1 + pull), (estimate + pull / 2 + reach) / (1 + pull))
})

cat(nrow(trios), "of", nrow(games), "games analysed, in", length(unique(trios$group_id)), "groups.\n")
cat("Effects are against", if (has_arm) "the games without AI." else "the published base.", "See the caveats in summary.json.\n\n")
print(round(estimates, 3))
`;

const MIXED_MODEL = String.raw`
# The paper's model: a fixed effect for each mode and a random intercept for each trio. The paper's base is the people
# of the earlier study, and a bundle has only their mean. So without a no-AI arm each coefficient here is a mode's
# distance from that mean, and its error leaves out the mean's own.
mixed_model <- function(rows, title) {
  cat("\n", title, "\n", sep = "")
  groups <- length(unique(rows$group_id))
  rows$mode <- factor(rows$mode, intersect(c("none", modes), rows$mode))
  if (groups < 3 || nrow(rows) < groups + nlevels(rows$mode) || var(rows$y) < 1e-12) {
    cat("Not fitted: it needs three groups or more, with several results each.\n")
    return(NULL)
  }
  fixed <- if (nlevels(rows$mode) == 1) "1" else if (has_arm) "mode" else "0 + mode"
  formula <- as.formula(paste("y ~", fixed, "+ (1 | group_id)"))
  control <- lme4::lmerControl(optimizer = "bobyqa", check.conv.singular = "ignore")
  model <- lme4::lmer(formula, rows, control = control)
  fitted <- as.data.frame(coef(summary(model)))
  fitted$p <- 2 * pnorm(-abs(fitted[["t value"]]))
  tested <- !has_arm | rownames(fitted) != "(Intercept)"
  fitted$p_holm <- replace(rep(NA_real_, nrow(fitted)), tested, p.adjust(fitted$p[tested], "holm"))
  print(round(fitted, 3))
  print(lme4::VarCorr(model))
  if (lme4::isSingular(model)) cat("The variance between trios is estimated as zero.\n")
  model
}

group_model <- mixed_model(trios, "Mixed model of scaled group surplus, less the published base (normal p values)")
individual_model <- mixed_model(seats, "Mixed model of scaled individual surplus, less the published base (normal p values)")
`;

export function rScript(sheets: readonly Sheet[], study: Protocol | null): string {
  return [
    loading(sheets),
    SAMPLES,
    ESTIMATORS,
    ESTIMATES,
    study === null ? '' : rStudy(study),
    REPORT,
    MIXED_MODEL,
  ].join('');
}
