mod svg;

use super::data::{Drawing, Hit};
use super::scale::Scale;
use super::style::Theme;
use super::{Axis, AxisScale, Chart, Frame, Guide, Point, Series, SeriesMark, Style};
use crate::core::units::Unit;
use plotters::prelude::SVGBackend;
use svg::{assert_legible, polylines, written};

fn bars(values: &[f64]) -> Chart {
    let series = |(at, &value)| Series {
        name: format!("s{at}"),
        points: vec![Point::new(0.0, value)],
        ..Series::default()
    };
    let y = Axis { unit: Unit::Seconds, ..Axis::default() };
    Chart {
        title: "Delay".into(),
        y,
        series: values.iter().enumerate().map(series).collect(),
        ..Chart::default()
    }
}

fn drawn(chart: &Chart, width: f64, height: f64) -> Drawing {
    let frame = Frame { width, height, density: 2.0, theme: Theme::Dark, wants_hits: true };
    chart.draw(SVGBackend::with_string(&mut String::new(), (800, 600)), frame)
}

fn hits(chart: &Chart, width: f64, height: f64) -> Vec<Hit> {
    drawn(chart, width, height).hits
}

#[test]
fn a_log_scale_comes_where_one_value_dwarfs_the_rest() {
    assert!(bars(&[1e-3, 2e-3, 5.0]).to_svg(400, 200).contains("log scale"));
    assert!(!bars(&[1e-3, 2e-3, 5e-3, 0.0]).to_svg(400, 200).contains("log scale"));
}

#[test]
fn values_carry_their_unit_on_the_chart_and_on_hover() {
    let chart = bars(&[0.003_685_568, f64::NAN]);
    assert!(chart.to_svg(400, 200).contains("3.69 ms"));
    assert_eq!(
        hits(&chart, 400.0, 200.0).iter().map(|it| &*it.text).collect::<Vec<_>>(),
        ["s0: 3.68557 ms", "s1: no value"]
    );
}

#[test]
fn no_data_and_no_size_breaks_a_chart() {
    let data: [&[f64]; 8] = [
        &[],
        &[0.0, 0.0],
        &[5.0],
        &[1.0, 1e308],
        &[-1e308, 1e308],
        &[5e-324, 1e-320],
        &[f64::NAN, f64::INFINITY],
        &[1.0, 1.0 + 1e-15],
    ];
    for values in data {
        let scales = [
            AxisScale::Auto,
            AxisScale::Linear,
            AxisScale::Tight,
            AxisScale::Log,
            AxisScale::Factor,
        ];
        let ends = values.first().zip(values.last()).map(|(&low, &high)| [low, high]);
        for (scale, range) in scales.into_iter().flat_map(|it| [(it, None), (it, ends)]) {
            let axis = Axis { scale, range, ..Axis::default() };
            let points: Vec<Point> = values
                .iter()
                .map(|&it| Point { interval: Some([it, -it]), ..Point::new(it, it) })
                .collect();
            let series = [SeriesMark::Line, SeriesMark::Dashed, SeriesMark::Steps]
                .map(|mark| Series { mark, points: points.clone(), ..Series::default() });
            let guides = values.iter().map(|&value| Guide { value, ..Guide::default() }).collect();
            let plot = Chart {
                x: Some(axis.clone()),
                y: axis.clone(),
                series: series.into(),
                guides,
                marker: values.first().copied(),
                ..Chart::default()
            };
            for chart in [plot, Chart { y: axis, ..bars(values) }] {
                assert!(!chart.to_svg(400, 300).contains("NaN"));
                let within = |&Hit { bounds: [left, top, right, bottom], .. }: &Hit| {
                    [0.0, left, right, 400.0].is_sorted() && [0.0, top, bottom, 300.0].is_sorted()
                };
                assert!(hits(&chart, 400.0, 300.0).iter().all(within), "{values:?} {scale:?}");
                // Every bar can be pointed at, and every point of three series that has a place.
                let finite = values.iter().filter(|it| it.is_finite()).count();
                let expected = if chart.x.is_some() { 3 * finite } else { values.len() };
                for [width, height] in [[0.0, 0.0], [400.0, 300.0]] {
                    assert_eq!(hits(&chart, width, height).len(), expected, "{values:?} {scale:?}");
                }
            }
        }
    }
}

#[test]
fn a_persons_text_stays_text_in_an_svg() {
    let svg = Chart { title: "<img src=x>\u{0}東京".into(), ..bars(&[1.0]) }.to_svg(600, 200);
    let parsed = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        parsed
            .descendants()
            .any(|node| node.text().is_some_and(|text| text.trim() == "<img src=x> 東京"))
    );
    assert_eq!(parsed.root_element().attribute("width"), Some("600"));
}

fn texts(chart: &Chart, width: u32) -> Vec<String> {
    written(&chart.to_svg(width, 200)).into_iter().map(|it| it.text).collect()
}

#[test]
fn a_figure_has_its_width_whole_names_and_lines_that_differ_without_colour() {
    let name = "Manchester Piccadilly and the long way round to Manchester Victoria, twice over";
    let line = |style| Series {
        name: name.into(),
        style,
        mark: SeriesMark::Curve,
        points: vec![Point::new(0.0, 1.0), Point::new(1.0, 2.0)],
        ..Series::default()
    };
    let series = vec![line(Style::BLUE), line(Style::GREEN)];
    let plot = Chart { x: Some(Axis::default()), series: series.clone(), ..Chart::default() };
    for chart in [&plot, &Chart { series, ..Chart::default() }] {
        let svg = chart.to_figure(240.0);
        assert!(svg.starts_with("<svg width=\"240.0pt\""), "{svg}");
        let all: Vec<_> = written(&svg).into_iter().map(|it| it.text).collect();
        assert_eq!(all.join(" ").matches(name).count(), 2, "{all:?}");
    }
    let strokes = |colour: &str| plot.to_figure(240.0).matches(colour).count();
    assert!(strokes("#0072B2") == 2 && strokes("#009E73") > 20);
}

#[test]
fn a_low_logarithmic_axis_is_marked_at_powers_of_ten() {
    let axis = Axis { scale: AxisScale::Log, ..Axis::default() };
    let mut scale = Scale::new(&axis, &[0.13, 17.0], false);
    scale.add_ticks(&axis, 80.0, true);
    assert_eq!(scale.ticks.iter().map(|it| it.0).collect::<Vec<_>>(), [1.0, 10.0]);
}

#[test]
fn an_axis_has_at_least_two_ticks_however_little_room() {
    for most in (1..1000).map(f64::from) {
        let mut scale = Scale::new(&Axis::default(), &[most], true);
        scale.add_ticks(&Axis::default(), 0.0, false);
        assert!(scale.ticks.len() >= 2, "{most}");
    }
}

#[test]
fn remarks_are_wrapped_under_the_title() {
    let remark =
        "What if: the first 10 of 30 applications, selectivity × 1.5, link capacity × 0.5.";
    let chart = Chart { title: format!("Delay\n{remark}"), ..bars(&[1.0]) };
    let texts = texts(&chart, 400);
    assert_eq!((&*texts[0], &*texts[1..3].join(" ")), ("Delay", remark));
}

#[test]
fn named_places_show_their_names_on_the_axis_and_on_hover() {
    let names = vec!["ring".into(), "star".into()];
    let x = Axis { label: "Shape".into(), whole: true, names, ..Axis::default() };
    let points = vec![Point::new(1.0, 0.3), Point::new(2.0, 0.4)];
    let series = vec![Series { points, ..Series::default() }];
    let chart = Chart { x: Some(x), series, ..Chart::default() };
    assert!(texts(&chart, 400).ends_with(&["ring".into(), "star".into()]));
    assert!(hits(&chart, 400.0, 200.0)[1].text.starts_with("Shape: star\n"));
}

#[test]
fn a_small_chart_has_two_ticks_that_do_not_touch() {
    for most in (0..120).map(|it| 0.0007 * libm::pow(1.2, it.into())) {
        for (least, width_pt) in [(most / 2.0, 100.0), (most / 40.0, 100.0), (most / 5e3, 130.0)] {
            let svg = bars(&[least, most]).to_figure(width_pt);
            let texts = written(&svg);
            let ticks = texts.iter().filter(|it| it.is_centred);
            assert!(ticks.count() >= 2, "{least} to {most}");
            assert_legible(&svg);
        }
    }
}

#[test]
fn notes_go_under_the_bars_rather_than_make_them_short() {
    let mut chart = bars(&[1.0, 3.0, 10.0]);
    let note = "3 of 40 apps rejected, 2 late";
    chart.series.iter_mut().for_each(|it| it.points[0].note = Some(note.into()));
    for (width, is_under) in [(800, false), (340, true)] {
        let svg = chart.to_svg(width, 150);
        assert_legible(&svg);
        let texts = written(&svg);
        let top_of = |text: &str| texts.iter().find(|it| it.text == text).unwrap().edges[1];
        assert_eq!(texts.iter().filter(|it| it.text == note).count(), 3);
        assert_eq!(top_of(note) > top_of("1 s"), is_under);
        let [left, _, right, _] = drawn(&chart, width.into(), 150.0).plot_area;
        assert!(right - left > 250.0);
    }
}

#[test]
fn a_long_name_is_written_in_full() {
    let name = format!("{}(rejects up to 20%)", "a long name ".repeat(9));
    let series = vec![Series { name: name.clone(), ..Series::default() }];
    let plot = Chart { x: Some(Axis::default()), series: series.clone(), ..Chart::default() };
    for chart in [plot, Chart { series, ..Chart::default() }] {
        for width in [300, 520] {
            assert!(texts(&chart, width).join(" ").contains(&name));
            assert_legible(&chart.to_svg(width, 150));
        }
    }
}

#[test]
fn no_line_crosses_the_label_of_a_guide() {
    for value in (0..=50).map(|it| f64::from(it) * 2.0) {
        let guide = |vertical, value, label: &str| Guide { vertical, value, label: label.into() };
        let points =
            vec![Point::new(0.0, 100.0), Point::new(50.0, 100.0), Point::new(100.0, value)];
        let chart = Chart {
            x: Some(Axis { scale: AxisScale::Linear, ..Axis::default() }),
            y: Axis { scale: AxisScale::Linear, ..Axis::default() },
            series: vec![Series { name: "DA".into(), points, ..Series::default() }],
            guides: vec![
                guide(true, 50.0, "formula"),
                guide(true, value, "deadline"),
                guide(false, 50.0, "least"),
            ],
            ..Chart::default()
        };
        let all = texts(&chart, 340);
        assert!(["formula", "deadline", "least"].iter().all(|it| all.contains(&(*it).into())));
        assert_legible(&chart.to_svg(340, 150));
    }
}

/// Four curves against load, of which the one with this index has `value(index, load)`.
fn against_load(unit: Unit, value: impl Fn(f64, f64) -> f64) -> Chart {
    let styles = [Style::BLUE, Style::GREEN, Style::AMBER, Style::PINK];
    let series = ["DA", "EFDA", "MBFD", "MCFA"].into_iter().zip(styles).zip([0.0, 1.0, 2.0, 3.0]);
    let curve = |((name, style), index): ((&str, Style), f64)| {
        let point = |load| Point::new(load, value(index, load));
        Series {
            name: name.into(),
            style,
            mark: SeriesMark::Curve,
            points: [0.5, 1.0, 2.0, 4.0, 8.0, 16.0].map(point).into(),
            emphasised: index == 0.0,
            at_marker: Some(point(1.0)),
        }
    };
    Chart {
        title: "Energy".into(),
        finding: "MBFD is least, but late; EFDA is on time".into(),
        x: Some(Axis { scale: AxisScale::Factor, range: Some([0.5, 16.0]), ..Axis::default() }),
        y: Axis { unit, ..Axis::default() },
        series: series.map(curve).collect(),
        marker: Some(1.0),
        shares_x: true,
        ..Chart::default()
    }
}

#[test]
fn curves_are_named_with_their_values_at_the_marker() {
    let mut chart = against_load(Unit::Seconds, |index, load| (0.059 + index / 1e3) * load);
    for has_curves in [true, false] {
        for [width, height] in [[340, 150], [400, 190]] {
            let svg = chart.to_svg(width, height);
            assert!(svg.starts_with(&format!("<svg width=\"{width}\" height=\"{height}\"")));
            assert_legible(&svg);
            let all = texts(&chart, width).join(" ");
            assert!(all.contains(&chart.finding), "{all}");
            assert!(
                all.ends_with("DA 59 ms EFDA 60 ms MBFD 61 ms MCFA 62 ms"),
                "{has_curves}: {all}"
            );
        }
        chart.series.iter_mut().for_each(|it| it.points.clear());
    }
}

#[test]
fn labels_are_in_the_order_of_the_values_at_the_marker() {
    let mut chart = against_load(Unit::Plain, |_, _| 0.0);
    for (series, rank) in chart.series.iter_mut().zip(1..) {
        series.at_marker.as_mut().unwrap().y = Some(f64::from(10 - rank));
        series.points.last_mut().unwrap().y = Some(f64::from(rank));
    }
    let texts = written(&chart.to_svg(400, 190));
    let top = |name: &str| texts.iter().find(|it| it.text == name).unwrap().edges[1];
    assert!(chart.series.iter().map(|it| top(&it.name)).is_sorted());
}

#[test]
fn pointing_at_a_label_finds_its_series() {
    let chart = against_load(Unit::Plain, |_, _| 0.0);
    let hits = hits(&chart, 400.0, 190.0);
    let texts = written(&chart.to_svg(400, 190));
    for (index, series) in chart.series.iter().enumerate() {
        let [x, top, _, bottom] = texts.iter().find(|it| it.text == series.name).unwrap().edges;
        let is_under = |&&Hit { bounds: [left, upper, right, lower], .. }: &&Hit| {
            [left, x, right].is_sorted() && [upper, top, bottom, lower].is_sorted()
        };
        assert_eq!(hits.iter().filter(is_under).map(|it| it.series).collect::<Vec<_>>(), [index]);
    }
}

#[test]
fn the_ticks_of_a_low_plot_do_not_overlap() {
    for factor in (0..80).map(|it| libm::pow(1.15, it.into())) {
        for power in [0.3, 1.0, 1.3, 2.0] {
            let mut chart = against_load(Unit::Joules, |_, load| factor * libm::pow(load, power));
            chart.series.truncate(1);
            chart.y.scale = AxisScale::Log;
            assert_legible(&chart.to_svg(340, 0));
        }
    }
}

#[test]
fn charts_that_share_an_axis_line_up_and_a_figure_has_its_own() {
    let delay = against_load(Unit::Seconds, |index, load| 0.123 * load * load + index);
    let mut rejections = against_load(Unit::Plain, |_, _| 0.0);
    rejections.series.iter_mut().for_each(|it| it.points.truncate(2));
    let [left, _, right, _] = drawn(&delay, 400.0, 190.0).plot_area;
    let other = drawn(&rejections, 400.0, 190.0);
    assert_eq!([other.plot_area[0], other.plot_area[2]], [left, right]);
    // A load of 1 is one doubling of the five from 0.5 to 16.
    assert!((other.hits[1].bounds[0] - (left + (right - left) / 5.0)).abs() < 0.2);

    assert!(!texts(&delay, 400).iter().any(|it| it.starts_with('×')));
    let figure = written(&delay.to_figure(504.0));
    let factors: Vec<_> = figure.iter().filter_map(|it| it.text.strip_prefix("× ")).collect();
    // The last names the marker.
    assert_eq!(factors, ["0.5", "1", "2", "4", "8", "16", "1"]);
}

#[test]
fn curves_that_coincide_all_stay_in_sight() {
    let svg = against_load(Unit::Plain, |_, _| 0.0).to_svg(400, 190);
    let heights = ["#0072B2", "#009E73", "#C98500", "#B85C95"].map(|colour| {
        let (_, curve) = polylines(&svg).into_iter().find(|it| it.0 == colour).unwrap();
        assert!(curve.iter().all(|it| it[1] == curve[0][1]));
        curve[0][1]
    });
    assert!(heights.windows(2).all(|it| (2.5..=3.0).contains(&(it[0] - it[1]))), "{heights:?}");
}

#[test]
fn a_curve_is_dotted_only_next_to_its_dotted_points() {
    let mut chart = against_load(Unit::Watts, |index, _| index);
    chart.series[1].points[4..].iter_mut().for_each(|it| it.dotted = true);
    let mut pieces = polylines(&chart.to_svg(400, 190));
    pieces.retain(|it| it.0 == "#009E73");
    let (solid, dots) = pieces.split_first().unwrap();
    assert_eq!(solid.1.len(), 4);
    let is_dot =
        |it: &[[f64; 2]]| it[0][0] >= solid.1[3][0] && it[it.len() - 1][0] - it[0][0] < 1.0;
    assert!(dots.len() > 10 && dots.iter().all(|it| is_dot(&it.1)));
}

#[test]
fn a_chart_asks_for_the_height_that_its_labels_need() {
    let mut chart = against_load(Unit::Watts, |index, load| index * load);
    chart.series = [&chart.series[..]; 4].concat();
    assert!(drawn(&chart, 400.0, 150.0).least_height > 16.0 * 15.0);
    assert_legible(&chart.to_svg(400, 150));
}
