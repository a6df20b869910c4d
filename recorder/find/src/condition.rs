//! From typed text to terms, by way of Rhai's syntax tree.

use std::str::FromStr;

use rhai::{Engine, Expr, OptimizationLevel, ParseErrorType, Stmt};

use crate::{
    Error, dialect,
    error::refuse,
    field::{FIELDS, Input, Step, fields, spelled},
    near::suggest,
    term::{BINARY, Binary, Evaluation, Term, UNARY},
    value::Value,
};

const MOST_CHARACTERS: usize = 1000;
/// `in` and `a < b < c` repeat a term, so nesting multiplies them. With no loops in the language, this bounds
/// the time that one sample takes.
const MOST_TERMS: usize = 2000;
/// In Rhai's levels, of which a bracket takes two and an operator one.
const MOST_DEPTH: usize = 64;

const EXAMPLE: &str = "health < 30 && blackboard.ammo == 0";

/// Something that is true or false of one bot in one frame. It is made by [`str::parse`].
pub struct Condition {
    pub(crate) term: Term,
    pub(crate) inputs: Vec<Input>,
    /// Each text that an input is tested for being equal to, after that input's index.
    pub(crate) sought: Vec<(usize, String)>,
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let length = typed.chars().count();
        if length > MOST_CHARACTERS {
            refuse!("the condition has {length} characters, and the limit is {MOST_CHARACTERS}");
        }
        if typed.trim().is_empty() {
            refuse!("the condition is empty; one is like {EXAMPLE}");
        }
        let mut engine = Engine::new_raw();
        engine.set_optimization_level(OptimizationLevel::None).set_max_expr_depths(MOST_DEPTH);
        let tree = match engine.compile_expression(dialect::to_rhai(typed)?) {
            Ok(tree) => tree,
            Err(error) => match error.err_type() {
                ParseErrorType::ExprTooDeep => refuse!("the condition is nested too deeply"),
                ParseErrorType::UnexpectedEOF => {
                    refuse!("the condition ends too soon; one is like {EXAMPLE}")
                }
                ParseErrorType::MismatchedType(_, kind) => {
                    refuse!(
                        "each side of && and || must be true or false, and one is {kind}; repeat the field, or use in [..]"
                    )
                }
                cause => refuse!("cannot read the condition: {cause}. One is like {EXAMPLE}"),
            },
        };
        let [Stmt::Expr(expr)] = tree.statements() else { refuse!("a condition is like {EXAMPLE}") };
        let mut condition =
            Self { term: Term::Constant(Value::None), inputs: Vec::new(), sought: Vec::new() };
        condition.term = condition.lower(expr)?;
        condition.check_kinds()?;
        Ok(condition)
    }
}

/// What a chain such as `blackboard.name.contains("a")` has come to so far.
enum Chain {
    Path(String, Vec<Step>),
    Term(Term),
}

impl Condition {
    /// Tries it on a value of each field's kind. Those on the blackboard are known only from a trace.
    fn check_kinds(&self) -> Result<(), Error> {
        let examples = Vec::from_iter(self.inputs.iter().map(|input| match input {
            Input::Field(field) => field.example.clone(),
            Input::Blackboard(_) => Value::Unknown,
        }));
        let mut evaluation = Evaluation { inputs: &examples, misfit: None };
        evaluation.holds(&self.term);
        if let Some(misfit) = evaluation.misfit {
            refuse!("{misfit}");
        }
        Ok(())
    }

    fn lower(&mut self, expr: &Expr) -> Result<Term, Error> {
        let chain = self.chain(expr)?;
        let term = self.finish(chain)?;
        if term.size() > MOST_TERMS {
            refuse!("the condition comes to over {MOST_TERMS} terms; nest it less");
        }
        Ok(term)
    }

    fn lower_all(&mut self, exprs: &[Expr]) -> Result<Vec<Term>, Error> {
        exprs.iter().map(|expr| self.lower(expr)).collect()
    }

    fn chain(&mut self, expr: &Expr) -> Result<Chain, Error> {
        Ok(Chain::Term(match expr {
            Expr::BoolConstant(flag, _) => Term::Constant(Value::Flag(*flag)),
            Expr::IntegerConstant(number, _) => Term::Constant(Value::integer((*number).into())),
            Expr::FloatConstant(number, _) => Term::Constant(Value::number(**number)),
            Expr::StringConstant(text, _) => Term::Text(text.to_string()),
            Expr::Variable(variable, ..) if variable.1 == "none" => Term::Constant(Value::None),
            Expr::Variable(variable, ..) => return Ok(Chain::Path(variable.1.to_string(), Vec::new())),
            Expr::And(terms, _) => Term::All(self.lower_all(terms)?),
            Expr::Or(terms, _) => Term::Any(self.lower_all(terms)?),
            Expr::FnCall(call, _) => match (call.name.as_str(), &call.args[..]) {
                ("contains", [Expr::Array(items, _), wanted]) => {
                    let wanted = self.lower(wanted)?;
                    let equal = |item| {
                        let sides = vec![wanted.clone(), self.lower(item)?];
                        self.call("==", sides)
                    };
                    Term::Any(items.iter().map(equal).collect::<Result<_, _>>()?)
                }
                (name, arguments) => {
                    let arguments = self.lower_all(arguments)?;
                    self.call(name, arguments)?
                }
            },
            Expr::Index(link, ..) | Expr::Dot(link, ..) => {
                let start = self.chain(&link.lhs)?;
                return self.extend(start, &link.rhs);
            }
            Expr::Array(..) => refuse!("a list can only follow in, as in team in ['red', 'blue']"),
            _ => refuse!("a condition has only fields, values, operators and functions, like {EXAMPLE}"),
        }))
    }

    /// Rhai nests a chain to the right: `a[0][1]` is `a` and then `0[1]`.
    fn extend(&mut self, chain: Chain, links: &Expr) -> Result<Chain, Error> {
        let step = match links {
            Expr::Index(link, ..) | Expr::Dot(link, ..) => {
                let longer = self.extend(chain, &link.lhs)?;
                return self.extend(longer, &link.rhs);
            }
            Expr::MethodCall(call, _) => {
                let mut arguments = vec![self.finish(chain)?];
                arguments.extend(self.lower_all(&call.args)?);
                return self.call(&call.name, arguments).map(Chain::Term);
            }
            Expr::StringConstant(key, _) => Step::Key(key.to_string()),
            Expr::IntegerConstant(index @ 0.., _) => Step::Index(*index as usize),
            _ => refuse!("in [ ] goes a key in quotes, or an index from 0"),
        };
        let Chain::Path(root, mut steps) = chain else { refuse!("only a field can have keys") };
        steps.push(step);
        Ok(Chain::Path(root, steps))
    }

    fn finish(&mut self, chain: Chain) -> Result<Term, Error> {
        let input = match chain {
            Chain::Term(term) => return Ok(term),
            Chain::Path(root, steps) if root == "blackboard" && !steps.is_empty() => Input::Blackboard(steps),
            Chain::Path(root, steps) => field_called(&spelled(&root, &steps))?,
        };
        let name = input.to_string();
        let index = self.inputs.iter().position(|known| known.to_string() == name).unwrap_or_else(|| {
            self.inputs.push(input);
            self.inputs.len() - 1
        });
        Ok(Term::Input(index, name))
    }

    fn call(&mut self, name: &str, mut arguments: Vec<Term>) -> Result<Term, Error> {
        let unary = UNARY.iter().find(|(listed, _)| *listed == name);
        let binary = BINARY.iter().find(|(listed, _)| *listed == name);
        match (name, arguments.len(), unary, binary) {
            ("!", 1, ..) => Ok(Term::Not(Box::new(arguments.remove(0)))),
            ("!=", 2, ..) => Ok(Term::Not(Box::new(self.call("==", arguments)?))),
            ("-" | "+", 1, ..) => {
                self.call(name, vec![Term::Constant(Value::Number(0.0)), arguments.remove(0)])
            }
            (_, 1, Some(&(_, operation)), _) => Ok(Term::Unary(operation, Box::new(arguments.remove(0)))),
            (_, 2, _, Some(&(_, operation))) => {
                self.binary(operation, arguments.remove(0), arguments.remove(0))
            }
            (_, _, Some(_), _) => refuse!("{name} takes one value"),
            (_, _, _, Some(_)) => refuse!("{name} takes two values"),
            (".." | "..=", ..) => refuse!("there are no ranges; write 10 <= health < 30"),
            _ if !name.starts_with(char::is_alphabetic) => refuse!("there is no operator {name}"),
            _ => {
                let names = UNARY.iter().map(|it| it.0).chain(BINARY.iter().map(|it| it.0));
                refuse!("there is no function {name}. {}", suggest(name, names.filter(|it| it.len() > 2)))
            }
        }
    }

    fn binary(&mut self, operation: Binary, left: Term, right: Term) -> Result<Term, Error> {
        match (operation, left, right) {
            (Binary::Equal, Term::Constant(Value::None), other)
            | (Binary::Equal, other, Term::Constant(Value::None)) => Ok(Term::IsNone(Box::new(other))),
            (_, Term::Constant(Value::None), _) | (_, _, Term::Constant(Value::None)) => {
                refuse!("none goes only with == and !=")
            }
            // `10 < health < 30`
            (_, Term::Binary(first, sides), right) if operation.is_order() && first.is_order() => {
                let second = Term::Binary(operation, Box::new([sides[1].clone(), right]));
                Ok(Term::All(vec![Term::Binary(first, sides), second]))
            }
            (_, left, right) => {
                if let (Term::Input(input, _), Term::Text(text)) | (Term::Text(text), Term::Input(input, _)) =
                    (&left, &right)
                    && operation == Binary::Equal
                {
                    self.sought.push((*input, text.clone()));
                }
                Ok(Term::Binary(operation, Box::new([left, right])))
            }
        }
    }
}

fn field_called(name: &str) -> Result<Input, Error> {
    if let Some(field) = FIELDS.iter().find(|field| field.names.contains(&name)) {
        return Ok(Input::Field(field));
    }
    if name == "blackboard" {
        refuse!("name a key of the blackboard, as in blackboard.ammo or blackboard['max ammo']");
    }
    let (root, key) = name.split_once('.').unwrap_or((name, "KEY"));
    let near = match strsim::jaro(root, "blackboard") > 0.8 {
        true => format!("Did you mean blackboard.{key}?"),
        false => suggest(name, fields()),
    };
    let end = if near.ends_with('?') { "" } else { "." };
    refuse!(
        "there is no field {name}. {near}{end} Text goes in quotes, and the game's own values after \"blackboard.\""
    )
}
