/** The part of `analysis.R` that repeats `study/results.ts`. */
import type { Protocol } from '../../classroom/protocol.js';
import { balanceQuestions, outcomesOf } from '../study/plan.js';

function strings(values: readonly string[]): string {
  return `as.character(c(${values.map((value) => JSON.stringify(value)).join(', ')}))`;
}

function planOf(protocol: Protocol): string {
  const outcomes = outcomesOf(protocol).map(
    ({ key, measure, games, primary }) =>
      `  ${key} = list(measure = "${measure}", games = "${games}", family = "${primary ? 'primary' : 'secondary'}")`,
  );
  return `
# From the frozen protocol. The first arm is the control.
arms <- ${strings(protocol.arms.map(({ name }) => name))}
outcomes <- list(
${outcomes.join(',\n')}
)
last_game <- ${protocol.modes.length}
balance_questions <- ${strings(balanceQuestions(protocol))}
has_exclusions <- ${Object.keys(protocol.exclusions).length > 0 ? 'TRUE' : 'FALSE'}
`;
}

const FIGURES = String.raw`
# Each level's mean of y, and its difference from the first level. In "name", %s stands for the level.
against_first <- function(name, rows, y, level, levels, family, deals = FALSE) {
  for (each in levels) {
    prefix <- sprintf(name, each)
    own <- !is.na(y) & level %in% each
    found[[paste0(prefix, ".mean")]] <<- robust(y[own], rows$group_id[own])
    if (each == levels[1]) next
    both <- !is.na(y) & level %in% c(levels[1], each)
    result <- robust(y[both], rows$group_id[both], own[both])
    if (deals) result <- allow_for_deals(result, rows[both, ], own[both])
    found[[paste0(prefix, ".effect")]] <<- result
    families[paste0(prefix, ".effect")] <<- family
  }
}

# The flow of participants, and the balance of the arms.
people <- participants[!is.na(participants$group_id), ]
people$key <- paste(people$class_id, people$participant_id)
people$dropped <- !people$status %in% c("present", "released")
seated <- function(some) {
  with(some, c(
    groups = length(unique(group_id)), seated = nrow(some), stayed = sum(status == "present"),
    droppedOut = sum(dropped), released = sum(status == "released"), excluded = sum(excluded)
  ))
}
counts <- c(
  flow = c(enrolled = nrow(participants), neverSeated = nrow(participants) - nrow(people), seated(people)),
  flow.arms = unlist(sapply(arms, function(each) seated(people[people$arm %in% each, ]), simplify = FALSE))
)
against_first("flow.dropout.%s", people, as.numeric(people$dropped), people$arm, arms, "dropout")
against_first("balance.quiz.%s", people, people$quiz_correct / people$quiz_answered, people$arm, arms, "balance")
for (id in balance_questions) {
  asked <- surveys[surveys$stage == "survey" & surveys$question == id, ]
  score <- asked$score[match(people$key, paste(asked$class_id, asked$participant_id))]
  against_first(paste0("balance.survey.", id, ".%s"), people, score, people$arm, arms, "balance")
}

chosen_offers <- subset(decisions, kind == "offer" & actor %in% c("player", "delegate"))
offer_uptake <- vapply(split(chosen_offers$assisted, chosen_offers$game_id), mean, numeric(1))

sample_results <- function(prefix, trios, people) {
  for (key in names(outcomes)) {
    outcome <- outcomes[[key]]
    rows <- trios[outcome$games == "all" | trios$position == last_game, ]
    is_surplus <- outcome$measure == "surplus"
    y <- if (is_surplus) rows$scaled_surplus else replace(unname(offer_uptake[rows$game_id]), rows$mode == "none", NA)
    against_first(paste0(prefix, "arms.%s.", key), rows, y, rows$arm, arms, paste(prefix, outcome$family), is_surplus)
  }
  against_first(paste0(prefix, "order.%s"), trios, trios$scaled_surplus, trios$position, seq_len(last_game), paste(prefix, "order"), TRUE)

  played <- merge(players, trios[trios$mode != "chosen", c("game_id", "class_id", "group_id", "mode")], by = "game_id")
  played$key <- paste(played$class_id, played$participant_id)
  votes <- people[!is.na(people$preferred_mode), ]
  for (each in setdiff(union(votes$preferred_mode, played$mode), "all")) {
    name <- paste0(prefix, "preference.modes.", each)
    found[[paste0(name, ".share")]] <<- robust(as.numeric(votes$preferred_mode == each), votes$group_id)
    found[[paste0(name, ".gainCents")]] <<- with(played[played$mode == each, ], robust(gain_cents, group_id))
  }
  lead <- vapply(seq_len(nrow(votes)), function(row) {
    own <- played[played$key == votes$key[row], ]
    liked <- own$mode == votes$preferred_mode[row]
    mean(own$gain_cents[liked]) - mean(own$gain_cents[!liked])
  }, numeric(1))
  found[[paste0(prefix, "preference.preferredLeadCents")]] <<- robust(lead[!is.na(lead)], votes$group_id[!is.na(lead)])
}

sample_results("", trios, people)
if (has_exclusions) {
  kept <- trios[!trios$excluded, ]
  counts["afterExclusions.analysedGames"] <- nrow(kept)
  sample_results("afterExclusions.", kept, people[!people$excluded, ])
  for (each in intersect(modes, kept$mode)) {
    name <- paste0("afterExclusions.modes.", each, ".group")
    found[[name]] <- effect(kept, each)
    families[name] <- "modes after exclusions"
  }
}
print(data.frame(count = counts))
cat("\n")
`;

export function rStudy(protocol: Protocol): string {
  return planOf(protocol) + FIGURES;
}
