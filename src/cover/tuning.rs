//! The tuned numbers of the search, and the switches that turn its strategies on and off.
//!
//! No answer depends on any of them, only the time that it takes and the order of the solutions.
//! They are not part of the crate's stable interface. They are public so that the fuzzer and
//! `benches/ablation.rs` can change them, through [`Search::tuning`](super::Search::tuning).
//!
//! *Effort* is a count of work, in a unit that takes about as long in every strategy: one update of
//! the links. The other terms are defined in `search/race/policy.rs`.
//!
//! Some numbers stay beside their code: measured costs, which convert work into effort or bytes; the
//! tolerances and sizes within an engine's inner loops; and the plan of shards, on which separate
//! machines must agree.

/// A strategy in the race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Branches by failure weights (dom/wdeg). The other trees are compared with this one.
    Weighted,
    /// Branches on the fewest options, so that equal subproblems branch alike and the memo finds them.
    Steady,
    /// Uses links in place of bitsets, bitsets in place of links, or either in place of domain consistency.
    OtherEngine,
    /// Tries the most promising options first.
    Greedy,
    /// Starts over again and again, with other random choices.
    Restarts,
    /// Learns a clause from each dead end.
    Learning,
    /// Branches and bounds on the linear relaxation.
    Relaxed,
    /// Branches by failure weights, and keeps domain consistency.
    Consistent,
}

impl Role {
    /// Every role, in the order of [`Tuning::roles`].
    pub const ALL: [Self; 8] = [
        Self::Weighted,
        Self::Steady,
        Self::OtherEngine,
        Self::Greedy,
        Self::Restarts,
        Self::Learning,
        Self::Relaxed,
        Self::Consistent,
    ];
}

/// A way to search for the least cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Branch and bound, with a linear relaxation at every node.
    Bounding,
    /// Iterative deepening on the reduced costs of the first relaxation.
    Deepening,
    /// A plain listing of solutions, whatever they cost.
    Listing,
    /// Large neighbourhood search. It proves nothing, so it cannot be the only method.
    Neighbourhoods,
}

impl Method {
    /// Every method, in the order of [`Tuning::methods`].
    pub const ALL: [Self; 4] = [
        Self::Bounding,
        Self::Deepening,
        Self::Listing,
        Self::Neighbourhoods,
    ];
}

/// Declares [`Tuning`] with the default of each field beside its documentation.
macro_rules! tuning {
    ($($(#[$doc:meta])+ $name:ident: $Type:ty = $default:expr,)+) => {
        /// The numbers and switches that steer a search.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Tuning {
            $($(#[$doc])+ pub $name: $Type,)+
        }

        impl Tuning {
            /// What every search uses unless it is told otherwise.
            pub const DEFAULT: Self = Self { $($name: $default,)+ };
        }
    };
}

tuning! {
    // Switches.

    /// Whether each [`Role`] may take part in the race.
    roles: [bool; Role::ALL.len()] = [true; Role::ALL.len()],
    /// Whether each [`Method`] may take part in a search for the least cost.
    methods: [bool; Method::ALL.len()] = [true; Method::ALL.len()],
    /// Forces the roles and methods that are on to take turns in rotation, whatever their merit.
    round_robin: bool = false,
    /// Whether a problem is presolved.
    presolve: bool = true,
    /// Whether it is cut into independent pieces.
    pieces: bool = true,
    /// Whether dynamic programming may run beside the searches.
    dynamic_programming: bool = true,

    // The quick attempt at a small problem.

    /// The steps that it may take, and so many more for each entry. They cost about as much as a short full search.
    quick_steps: [u64; 2] = [256, 1],
    /// A problem with more entries than this is first checked for an item that is in no option.
    most_unchecked_entries: usize = 1 << 14,

    // Presolve and pieces.

    /// A problem with fewer entries is not presolved.
    fewest_presolved_entries: usize = 64,
    /// A count or a listing presolves once it expects to take this much effort, and so much for each entry.
    presolve_delay: [u64; 2] = [50_000, 100],
    /// The effort that presolve may take, besides that of forced moves, and how much more for each entry.
    presolve_effort: [u64; 2] = [1 << 17, 15],
    /// The same before a search for the least cost, which is presolved at once and may be a short one.
    priced_presolve_effort: [u64; 2] = [16_000, 4],
    /// A search starts over on the presolved problem if that has less than this share of its size.
    presolved_size: f64 = 0.85,
    /// The pieces of up to this many options are gathered into one, and left to dynamic programming.
    tiny_piece: u32 = 12,
    /// The effort after which a piece without a solution yet lets the others go first, and how much more
    /// for each entry.
    first_try: [u64; 2] = [1 << 20, 200],

    // Dynamic programming.

    /// A search that may end at any moment is expected to take this many times its effort so far.
    expected_wait: f64 = 4.0,
    /// A search that is far from its end counts as having taken up to this many times its effort.
    furthest_horizon: f64 = 30.0,
    /// The effort that dynamic programming is charged before it starts, and how much more for each entry.
    planning_delay: [u64; 2] = [20_000, 300],
    /// Its share until it has a forecast, where the search gets 1.
    planning_share: f64 = 0.1,
    /// It expects to finish first if the search has this many times as much left to do. Tables gain by
    /// merging equal subproblems, so the second is for when the memo of the search has met hardly any.
    table_margin: [f64; 2] = [1.5, 12.0],
    /// That is so while its hits have saved less than one part in this many of its effort.
    idle_memo_ratio: u64 = 8,
    /// Its share while it expects to finish first. The second is for when it is overdue, and the search
    /// may yet prove that there is no solution.
    leading_table_share: [f64; 2] = [10.0, 2.0],
    /// It is overdue once it has taken this many times the least effort that it ever forecast.
    overdue_factor: f64 = 8.0,
    /// Its share otherwise.
    trailing_table_share: f64 = 0.02,
    /// The effort that one attempt at a decomposition may take, and how much more for each entry.
    attempt_effort: [u64; 2] = [1 << 20, 200],
    /// No more decompositions are tried than this.
    most_attempts: u64 = 200,
    /// Planning goes on while it has cost less than one part in this many of the work that is forecast.
    planning_ratio: f64 = 6.0,
    /// Another decomposition is taken up if its forecast is below this share of the work that is left.
    better_forecast: f64 = 0.6,
    /// The effort after which the first tables say something about the rest.
    first_forecast: u64 = 20_000,
    /// While tables are growing fast, the work that is left is taken to be at least this many times
    /// the work so far.
    growth_forecast: f64 = 20.0,
    /// Each step of a sweep chooses among this many heads.
    sweep_candidates: usize = 24,
    /// How often a sweep replaces the position of each item by the mean of its neighbours'.
    sweep_smoothing: usize = 30,

    // Symmetry.

    /// Whether a search looks for symmetries.
    symmetry: bool = true,
    /// The share of a search's expected effort that a look may take, and the same where symmetry is expected.
    symmetry_share: [f64; 2] = [0.03, 0.3],
    /// No look starts with less effort than this, and so much more for each entry.
    least_symmetry_effort: [u64; 2] = [4_000, 16],
    /// A look that has found one symmetry may take this many times as much again. The second is for a
    /// search that gains from its memo, its tables or its pieces.
    symmetry_reward: [u64; 2] = [15, 2],
    /// A search that gains from its tables or pieces, or a case that gains from its memo, waits this many
    /// times as long.
    saving_delay: u64 = 8,
    /// Such a search looks for no larger group than this, until it has taken this effort, and so much more
    /// for each entry.
    quick_group: (u64, [u64; 2]) = (48, [1 << 21, 500]),
    /// Up to this order, a group is not worth a case for each option that keeps some of it.
    small_group: u64 = 8,
    /// The share of the cases of a count, where the plain search gets 1. If that one gains from its memo,
    /// tables or pieces, they get the second if they are few or expect to finish first, or else the third.
    case_shares: [f64; 3] = [40.0, 16.0, 0.05],
    /// Their share where they can only show that there are too few solutions.
    refuting_case_share: f64 = 0.15,
    /// Nor is it worth several cases of an item with this many times more orbits than another has options.
    most_orbits_ratio: usize = 2,
    /// To branch on orbits of options, the group must be this many times as large as an item's orbits.
    orbit_gain: u64 = 4,
    /// That may make one case for this much expected effort, and so much more for each entry,
    case_effort: [u64; 2] = [50_000, 100],
    /// but no more cases than this.
    most_cases: usize = 1024,
    /// The effort of the look before a search for the least cost, and how much more for each entry.
    cheapest_symmetry_effort: [u64; 2] = [20_000, 40],

    // The race: which tree leads.

    /// The effort at a tree's first milestone.
    first_milestone: u64 = 1 << 17,
    /// A tree that usually wins on such a problem is taken to be this much faster than it seems. The
    /// second is for the first tree once solutions have come.
    prior_bias: [f64; 2] = [6.0, 12.0],
    /// Fewer solutions than this say nothing about the rate at which they come.
    few_solutions: u64 = 4,
    /// Solutions are plentiful if each takes less effort than this. No strategy finds them much faster.
    plentiful_effort: u64 = 4000,
    /// While domain consistency was advised and has few solutions, the others' shares are divided by this.
    consistency_bias: f64 = 16.0,

    // The race: when the leader stagnates.

    /// A leader that has searched less than this share of its tree is stagnating.
    little_progress: f64 = 0.004,
    /// The stagnation of a leader that has not yet reached a milestone.
    initial_stagnation: f64 = 0.5,
    /// Little progress between two milestones counts in full as stagnation after this much effort. Here
    /// and below, the second of a pair is for a full count, which seldom needs rescuing.
    stall_effort: [f64; 2] = [2e6, 3e7],

    // The race: the shares of the others.

    /// A trial's share is the square root of its length over the total effort. This is the length for
    /// the steady and the weighted tree. The likelier a strategy is to win by far, the longer its trial.
    main_trial: f64 = 64e3,
    /// The length of the trial of the other engine, of domain consistency, and of clause learning.
    side_trial: f64 = 8e3,
    /// Those lengths are divided by this while solutions are plentiful.
    plentiful_trial_divisor: f64 = 32.0,
    /// Otherwise they are divided by this in a full count that has solutions.
    counting_trial_divisor: f64 = 8.0,
    /// In such a count, what clause learning gets beyond its trial is divided by this.
    counting_learning_divisor: f64 = 4.0,
    /// The square root is capped at this.
    most_trial_share: f64 = 0.5,
    /// This is added to it, so that no trial ever ends.
    least_trial_share: f64 = 0.01,
    /// A trial is scaled by the strategy's speed relative to the leader, but by no less than this.
    least_relative_speed: f64 = 0.2,
    /// A rate of solutions is taken over this much more effort than was spent, to steady it at first.
    rate_smoothing: f64 = 1e5,
    /// The share of greedy search and of restarts, and what full stagnation adds to it.
    first_solution_share: [f64; 2] = [0.3, 0.7],
    /// That share is halved once the leader has met this many solutions.
    first_solution_halving: f64 = 8.0,
    /// The share of clause learning, and what full stagnation adds, before it is scaled by its merit.
    learning_share: [[f64; 2]; 2] = [[0.6, 1.3], [0.0, 1.3]],
    /// Its merit is 1 when it traces a conflict to this many literals for each decision.
    few_literals: f64 = 4.5,
    /// The cap on that merit, and what a long search adds to the cap.
    most_learning_merit: [f64; 2] = [6.0, 2.0],
    /// A long search raises the merit by this many times itself.
    long_search_bonus: f64 = 3.0,
    /// The total effort from which a search is long.
    long_search: f64 = 2e7,
    /// Its merit falls as the glue of its clauses passes this.
    much_glue: f64 = 25.0,
    /// At full stagnation, learning gets at least this share if its glue is little.
    rescue_share: [f64; 2] = [7.0, 0.14],
    /// It grows to that share over this much effort, since greedy search often wins at once.
    rescue_effort: f64 = 4e6,
    /// That share falls as the glue passes this.
    little_glue: f64 = 8.0,
    /// The part of that share that it gets until its glue is known: without colours, and with them.
    untried_promise: [f64; 2] = [0.2, 1.0],
    /// At full stagnation, the relaxation gets this fraction of what all the others get, and a main trial.
    relaxed_share: f64 = 0.1,

    // The race: its start and end, and threads.

    /// All the contenders together may hold this many entries.
    most_entries: usize = 1 << 23,
    /// A tree that has listed this many solutions has won.
    winning_list: u64 = 1024,
    /// The race also ends when the solutions that have been listed take this many words,
    most_seen_words: usize = 1 << 23,
    /// provided that some tree has met one in this many of them, and so can go on alone.
    least_met_ratio: u64 = 64,
    /// A search that ends within this many turns is not worth waking other threads for. The second is
    /// for a search that depends on its memo, whose work other threads would mostly repeat.
    turns_alone: [u64; 2] = [8, 64],
    /// Strategies run side by side when all the shares add up to more than this times the leader's.
    side_by_side_shares: f64 = 1.5,
    /// The slices in a round of strategies that run side by side. None can stop the others early.
    short_round: usize = 2,
    /// The slices in a round of all threads on one tree, while the race is on.
    racing_round: usize = 16,
    /// The same after the race. Progress is reported, and solutions handed over, only between rounds.
    longest_round: usize = 512,

    // Trees and their engines.

    /// Up to this width, a problem is dense, and bitsets are tried before links.
    dense_width: f64 = 512.0,
    /// Past this width, bitsets are not even tried as the other engine.
    most_bitset_width: f64 = 4096.0,
    /// Past this many options, domain consistency is not tried.
    most_consistent_options: usize = 1 << 14,
    /// The bitsets keep residues only if their columns take more blocks than this.
    residue_blocks: usize = 40,
    /// Each failure adds this much more to a weight than the one before, so that old ones fade.
    weight_growth: f32 = 1.005,
    /// An item that the maker of the matrix favours weighs this many times as much.
    favoured_weight: f32 = 5.0,
    /// The random noise in the order of options of greedy search, as a share of each score.
    greedy_noise: f32 = 0.01,
    /// The same in the greedy runs of the restarts.
    restart_noise: f32 = 0.25,
    /// The effort of the shortest run between restarts, and how much more for each entry.
    restart_effort: [u64; 2] = [10_000, 3],
    /// A run that has met this many solutions is never given up.
    settled_solutions: u64 = 64,

    // The memo.

    /// A search that depends on its memo cannot tell how far it has come, and often ends at once. So no
    /// other method joins it until it has taken this much effort, if its matrix has at most so many entries.
    memo_head_start: (u64, usize) = (100_000, 1000),
    /// The effort that each depth may spend on look-ups before they have saved anything.
    memo_credit: u64 = 18_432,
    /// Up to this effort the records are taken to fit the processor's cache, so that storing them is free.
    cached_effort: u64 = 1 << 17,

    // Clause learning.

    /// The literals that support clauses may spend, for each entry, on options that do not mention the item.
    support_literals: usize = 8,
    /// The options outside a support or a group are named only if they are at most this many times as many.
    largest_rest: usize = 8,
    /// An item's options are put in groups if those would have this many options on average.
    least_group: usize = 3,
    /// A primary item has no groups if they would hold less than one in this many of its options on average.
    sparsest_groups: usize = 32,
    /// This many smaller groups are tried as parts of each group.
    most_subgroups: usize = 512,
    /// The conflicts in the first focused and the first stable mode. The nth of each has n² times as many.
    mode_conflicts: u64 = 1000,
    /// The conflicts in the shortest run between restarts, in the stable mode.
    stable_run: u64 = 200,
    /// The same in the focused mode.
    focused_run: u64 = 4,
    /// The conflicts over which the recent and the usual glue are averaged.
    glue_windows: [u64; 2] = [32, 10_000],
    /// The focused mode restarts when the recent glue is this many times the usual.
    restart_margin: f32 = 1.1,
    /// While the usual glue is above this, the activities are shuffled now and then.
    high_glue: f32 = 15.0,
    /// The conflicts before the learnt clauses are first halved. Each later wait is a tenth of it longer.
    reduction_interval: u64 = 1000,
    /// A learnt clause with no more glue than this is kept for good.
    lasting_glue: usize = 2,
    /// Each conflict adds this much more to an activity than the one before, so that old ones fade.
    /// The first is for the focused mode, and the second for the stable one.
    activity_growth: [f32; 2] = [1.05, 1.03],
    /// The conflicts before the literals for each decision are reported.
    telling_conflicts: u64 = 16,

    // The least cost.

    /// The share of a method that is not doing well, where one that is gets 1.
    trailing_share: f64 = 0.15,
    /// Branch and bound does well if it has raised the root's bound by this share of what deepening has.
    close_gain: f64 = 0.5,
    /// The share of the listing once there are as many solutions as are wanted. Until then it gets 1.
    late_listing_share: f64 = 0.02,
    /// The effort that goes by before the listing starts, and how much more for each entry.
    listing_delay: [u64; 2] = [1_000_000, 50],
    /// A method is worth waking other threads for once it has taken this much effort.
    threaded_effort: u64 = 1 << 21,
    /// The slices in its turn on several threads, which share what they find only between turns.
    threaded_round: usize = 8,
    /// One part in this many of all the effort goes on dives.
    dive_ratio: u64 = 8,
    /// A dive is given up at this many dead ends.
    dive_failures: usize = 4,
    /// In each round a dive takes one in this many of the fractional options,
    dive_stride: usize = 16,
    /// provided that their fractions are above this.
    dive_fraction: f64 = 0.7,
    /// The random noise on those fractions, without which dives from nearby nodes would end alike.
    dive_noise: f32 = 0.2,
    /// Branch and bound plunges on to a child, which saves a change of basis, while its bound lies
    /// within one part in this many of the way from the least bound to the cutoff.
    plunge_ratio: i128 = 4,
    /// Strong branching ends after this many options in a row that are no better than the best.
    lookahead: usize = 4,
    /// Each of its probes gets the effort of about this many pivots.
    probe_pivots: u64 = 6,
    /// Each round of deepening should take about this many times the effort of the one before.
    deepening_growth: f64 = 4.0,
    /// The least and the most by which its step changes from round to round.
    deepening_stretch: [f64; 2] = [0.25, 2.0],
    /// The effort that one neighbourhood gets.
    neighbourhood_effort: u64 = 1 << 21,
    /// The options that the first neighbourhood takes out of the solution.
    neighbourhood_size: f64 = 8.0,
    /// The factor on that size after a neighbourhood that was too hard, and after one that was solved.
    neighbourhood_resizing: [f64; 2] = [0.9, 1.05],

    // The least cost: cutting planes, restarts of the tree, and suggested neighbourhoods.

    /// Whether the relaxation is tightened by clique cuts,
    clique_cuts: bool = true,
    /// and by zero-half cuts.
    zero_half_cuts: bool = true,
    /// Cuts wait until all the searches have taken this much more effort, and so many times that of the root.
    cut_delay: [u64; 2] = [200_000, 2],
    /// This share of the effort of the rounds of cuts does not count against branch and bound.
    cutting_discount: f64 = 0.85,
    /// The effort that each kind of cut gets in a round, and how much more for each term.
    separation_effort: [u64; 2] = [300_000, 100],
    /// The terms that all the cuts together may have, and how many more for each term of the relaxation.
    cut_terms: [u64; 2] = [10_000, 1],
    /// One round may add one part in this many of them.
    cut_instalments: usize = 4,
    /// The fractional solution must lie at least this far beyond a cut.
    least_cut_depth: f64 = 0.06,
    /// There are no more rounds than this in a row.
    most_cut_rounds: usize = 100,
    /// They end once the last so many
    stalled_rounds: usize = 3,
    /// have brought less than this share of the gain of all, and of the way to the cutoff.
    stalled_gain: f64 = 0.03,
    /// A tree is compared with the last rounds once it has had one part in this many of the effort before it.
    tree_trial_ratio: u64 = 3,
    /// The rounds resume if they gained this many times what it has,
    outdoing_gain: f64 = 4.0,
    /// each time with cuts twice as shallow and as many, up to this factor.
    most_boldness: u32 = 8,
    /// A link is added if it is broken by this much at the root, or by this much at another node.
    link_margin: [f64; 2] = [1e-3, 0.1],
    /// Links are looked for in the tree after this much effort for each of their terms.
    link_interval: u64 = 50,
    /// A tree starts over if less than this share of its options is left.
    restart_shrinkage: f64 = 0.5,
    /// The share of the neighbourhoods' effort that goes on those that the relaxation suggests.
    suggested_share: f64 = 0.3,
    /// Each of those may take one part in this many of all the effort so far,
    suggested_ratio: u64 = 8,
    /// but no more than this many times what another neighbourhood gets.
    most_suggested_effort: u64 = 8,

    // Samples and cores.

    /// Of listing and counting, the one that is expected to win gets this many times the effort.
    sampling_lead: u64 = 16,
    /// The effort of either between two comparisons.
    sampling_turn: u64 = 1 << 17,
    /// The effort of the first tries to shrink a core, beyond twice that of the first proof.
    core_effort: u64 = 1 << 20,
    /// Tries that run out of effort are repeated with this many times as much.
    core_effort_growth: u64 = 4,
}

impl Tuning {
    /// Thresholds so low that the tiny problems of tests and the fuzzer cross them.
    pub const SMALL: Self = Self {
        quick_steps: [0, 0],
        fewest_presolved_entries: 0,
        presolve_delay: [0, 0],
        presolved_size: 2.0,
        tiny_piece: 2,
        first_try: [1, 0],
        planning_delay: [0, 0],
        planning_share: 1000.0,
        first_forecast: 500,
        symmetry_share: [1000.0; 2],
        least_symmetry_effort: [0, 0],
        case_shares: [1000.0; 3],
        refuting_case_share: 1000.0,
        small_group: 2,
        orbit_gain: 2,
        case_effort: [0, 0],
        winning_list: 6,
        memo_head_start: (0, 0),
        residue_blocks: 1,
        restart_effort: [30, 0],
        settled_solutions: 4,
        mode_conflicts: 3,
        high_glue: 1.0,
        stable_run: 2,
        least_group: 1,
        reduction_interval: 10,
        threaded_effort: 1,
        neighbourhood_effort: 1 << 12,
        cut_delay: [0, 0],
        sampling_turn: 1,
        core_effort: 1,
        ..Self::DEFAULT
    };
}

/// A setting of `[fixed, per_entry]`, for a matrix with so many `entries`.
pub(super) fn scaled([fixed, per_entry]: [u64; 2], entries: usize) -> u64 {
    fixed + per_entry * entries as u64
}

impl Default for &'static Tuning {
    fn default() -> Self {
        &Tuning::DEFAULT
    }
}
