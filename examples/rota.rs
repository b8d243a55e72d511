//! The cheapest rota for twenty people over four weeks, with quotas, rest rules and preferences.

use std::error::Error;
use std::time::Duration;

use quadrille::Limits;
use quadrille::cover::{Builder, Problem};

const PEOPLE: usize = 20;
const DAYS: usize = 28;
/// How many work each shift.
const CREW: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shift {
    Early,
    Late,
    Night,
}
use Shift::{Early, Late, Night};

type Person = usize;
type Day = usize;

/// What must be covered, or may not be covered too often.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Item {
    Crew(Day, Shift),
    /// The person's quota of shifts, and of nights.
    Shifts(Person),
    Nights(Person),
    /// The person's shifts in the nth week.
    Week(Person, usize),
    /// A day, which holds one shift at most.
    Work(Person, Day),
    /// The hours from the evening before to the end of the early shift, which hold one too.
    Morning(Person, Day),
    /// The sleep after a night, which an early or a late shift would break.
    Sleep(Person, Day),
}

/// An option: one person on one shift.
#[derive(Clone, Copy)]
struct Duty {
    person: Person,
    day: Day,
    shift: Shift,
}

impl Duty {
    fn items(self) -> [Item; 6] {
        let Self { person, day, shift } = self;
        let [first, second] = match shift {
            Early => [Item::Morning(person, day), Item::Sleep(person, day)],
            Late => [Item::Morning(person, day + 1), Item::Sleep(person, day)],
            Night => [Item::Nights(person), Item::Sleep(person, day + 1)],
        };
        [
            Item::Crew(day, shift),
            Item::Shifts(person),
            Item::Week(person, day / 7),
            Item::Work(person, day),
            first,
            second,
        ]
    }

    /// How much the person minds it, or `None` if they are on leave. A real rota would ask them.
    fn cost(self) -> Option<i64> {
        let Self { person, day, shift } = self;
        let on_leave = (day + 11 * person) % DAYS < 3;
        let is_favourite = shift == [Early, Late, Night][person % 3];
        let is_weekend = day % 7 >= 5;
        let whim = (person * 7919 + day * 104_729 + shift as usize * 1009) % 13 / 3;
        (!on_leave).then(|| 3 * i64::from(!is_favourite) + 2 * i64::from(is_weekend) + whim as i64)
    }
}

fn problem() -> Result<Problem<Item, Duty>, Box<dyn Error>> {
    let mut builder = Builder::new();
    for person in 0..PEOPLE {
        builder.primary_times(Item::Shifts(person), 16..=17)?;
        builder.primary_times(Item::Nights(person), 4..=7)?;
        for week in 0..DAYS / 7 {
            builder.primary_times(Item::Week(person, week), ..=5)?;
        }
        for day in 0..=DAYS {
            builder.secondary(Item::Work(person, day))?;
            builder.secondary(Item::Morning(person, day))?;
            builder.secondary(Item::Sleep(person, day))?;
        }
    }
    for day in 0..DAYS {
        for shift in [Early, Late, Night] {
            builder.primary_times(Item::Crew(day, shift), CREW..=CREW)?;
            for duty in (0..PEOPLE).map(|person| Duty { person, day, shift }) {
                if let Some(cost) = duty.cost() {
                    let option = builder.option(duty, duty.items())?;
                    builder.set_cost(option, cost)?;
                }
            }
        }
    }
    Ok(builder.build())
}

fn main() -> Result<(), Box<dyn Error>> {
    let problem = problem()?;
    let deadline = Limits::new().timeout(Duration::from_secs(5));
    let mut cheapest = problem.search().limits(deadline).cheapest(1);
    // At the deadline this is an error, and the best rota so far is kept.
    while let Ok(Some(rota)) = cheapest.improve() {
        println!("found a rota of cost {}", rota.cost());
    }
    let bound = cheapest.lower_bound().ok_or("no rota keeps the rules")?;
    let rota = cheapest.best().ok_or("no rota was found in time")?;
    println!("none costs less than {bound}\n");
    println!("    {}", ["MTWTFSS"; DAYS / 7].join(" "));

    let mut table = [['.'; DAYS]; PEOPLE];
    for duty in rota.options() {
        table[duty.person][duty.day] = ['E', 'L', 'N'][duty.shift as usize];
    }
    for (person, days) in (1..).zip(table) {
        let weeks: Vec<_> = days.chunks(7).map(String::from_iter).collect();
        println!("{person:2}  {}", weeks.join(" "));
    }
    Ok(())
}
