"""GIFs of any frames, read back by Pillow."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from support import BUILD, run


def record(frames, seconds=0.1, output="run.gif"):
    for number, frame in enumerate(frames):
        Image.fromarray(frame.astype(np.uint8)).save(f"in{number}.png")
    names = [f"in{number}.png" for number in range(len(frames))]
    run(BUILD / "test/record-frames", output, seconds, *names)


def played():
    """The GIF's frames, and their lengths in milliseconds."""
    frames = ImageSequence.all_frames(Image.open("run.gif"))
    pixels = [np.asarray(frame.convert("RGB")).astype(int) for frame in frames]
    return pixels, [frame.info["duration"] for frame in frames]


def in_colors(count, seed):
    random = np.random.default_rng(seed)
    palette = random.choice(2**24, count, replace=False)
    colors = palette[random.permutation(64 * 48) % count].reshape(48, 64)
    return colors[:, :, None] >> [16, 8, 0] & 255


def test_frames_of_up_to_256_colors_are_exact():
    frames = [in_colors(count, seed) for seed, count in enumerate([256, 1, 255, 256, 2, 4, 128])]
    frames += [frames[-1].copy(), frames[0], frames[1]]
    frames[7][5:9, 60:] = 7
    record(frames)
    assert np.array_equal(played()[0], frames)


def test_more_colors_get_the_nearest_of_256():
    y, x = np.mgrid[:128, :256]
    frames = [np.dstack([x, y * 2, x * 0 + blue]) for blue in (40, 200)]
    record([*frames, frames[1] * 0])
    pixels, _ = played()
    # 256 colors on an even grid over this plane would be off by 4 on average, in two channels.
    assert np.abs(np.array(pixels[:2]) - frames).mean() < 3.2
    assert not pixels[2].any()


def test_near_colors_stay_put_and_give_way_to_exact_ones():
    rich = np.random.default_rng(2).integers(0, 256, (48, 64, 3))
    dotted, plain = rich.copy(), rich * 0
    dotted[40, 40] = plain[40, 40] = 1, 2, 3
    plain[:2] = rich[:2]
    record([rich, dotted, plain])
    first, second, third = played()[0]
    first[40, 40] = 1, 2, 3
    assert np.array_equal(second, first) and np.array_equal(third, plain)


@pytest.mark.parametrize(
    "dots, window",
    [
        ([(0, 0)], (0, 0, 1, 1)),
        ([(63, 47)], (63, 47, 64, 48)),
        ([(30, 5), (9, 20), (50, 21), (31, 40)], (9, 5, 51, 41)),
    ],
)
def test_a_frame_holds_only_the_box_around_its_changes(dots, window):
    frames = [in_colors(5, 0), in_colors(5, 0)]
    for x, y in dots:
        frames[1][y, x] = 1, 2, 3
    record(frames)
    assert np.array_equal(played()[0], frames)
    gif = Image.open("run.gif")
    gif.seek(1)
    assert gif.tile[0][1] == window and gif.info["loop"] == 0


def test_another_size_is_stretched_in_a_gif_and_kept_in_a_png():
    small = in_colors(9, 1)[:24, :32]
    record([in_colors(5, 0), small])
    assert np.array_equal(played()[0][1], small.repeat(2, 0).repeat(2, 1))
    record([in_colors(5, 0), small], output="last.png")
    assert np.array_equal(Image.open("last.png").convert("RGB"), small)


@pytest.mark.parametrize("rate_hz", [24, 60, 240])
def test_a_gif_keeps_real_time_with_delays_that_browsers_honor(rate_hz):
    frames = [np.full((2, 2, 3), number) for number in range(rate_hz)]
    record(frames, 1 / rate_hz)
    pixels, lengths = played()
    assert min(lengths) >= 20 and 1000 <= sum(lengths) <= 1020
    assert len(pixels) >= min(rate_hz, 50) and np.array_equal(pixels[-1], frames[-1])


def test_a_still_picture_lengthens_its_frame_past_the_longest_delay():
    record([in_colors(3, 0)] * 30, 100)
    assert played()[1] == [100_000] * 7 + [655_350] * 3 + [333_950]


@pytest.mark.parametrize("output", ["run.gif", "last.png", "new/f%d.png"])
def test_no_frame_gives_no_file(output):
    record([], output=output)
    assert not list(Path().iterdir())


def test_only_a_frame_number_is_special_in_a_name():
    record([in_colors(3, 0)] * 2, output="100%s %n/%02d%.png")
    assert sorted(path.name for path in Path("100%s %n").iterdir()) == ["00%.png", "01%.png"]
