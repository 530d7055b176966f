//! Shapes that hold the same digits in the same places.

use super::*;

pub const CLONE: Definition = Definition {
    title: "Clones",
    required: &[Field::Sets],
    make: |it, _| Rule::Clone { sets: it.sets },
    needs: |rule, shape| {
        let are_alike = rule.sets().windows(2).all(|two| two[0].len() == two[1].len());
        (equal_sums::EQUAL_SUMS.needs)(rule, shape)
            .or_else(|| (!are_alike).then(|| "`sets` that are equally long".into()))
    },
    check: |rule, check| {
        for at in 0..rule.sets()[0].len() {
            let mut filled = rule.sets().iter().map(|set| set[at]).collect::<Vec<_>>();
            filled.retain(|&cell| check.digit(cell).is_some());
            check.steps(&filled, 1, |a, b| a == b, "differ");
        }
    },
    demand: |rule, demand| {
        let [first, others @ ..] = rule.sets() else { return };
        let pairs = others.iter().flat_map(|set| first.iter().zip(set).map(|(&a, &b)| [a, b]));
        demand.pairs(pairs, |a, b| a == b);
    },
    // A picture can't show which cells go together, unless each shape is the first one moved.
    pictures: |rule, _| {
        let form = |set: &Vec<Cell>| {
            let from_first =
                |it: &Cell| [it.row.wrapping_sub(set[0].row), it.col.wrapping_sub(set[0].col)];
            set.iter().map(from_first).collect::<Vec<_>>()
        };
        let key = "Clones: shapes with the same letter hold the same digits in the same places.";
        let picture = Figure::Sets { colour: Colour::Grey, are_numbered: false }.meaning(key);
        let are_moved = rule.sets().windows(2).all(|two| form(&two[0]) == form(&two[1]));
        Vec::from_iter(are_moved.then_some(picture))
    },
    says: |rule, _| match rule.sets()[0].len() {
        1 => format!("{} hold the same digit", names(&rule.sets().concat())),
        _ => {
            let sets: Vec<_> = rule.sets().iter().map(|set| names(set)).collect();
            format!("the digits in {} are repeated in {}", sets[0], sets[1..].join(", and in "))
        }
    },
    ..USUAL
};
