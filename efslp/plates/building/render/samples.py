"""The pictures in sample_images/, and their labels."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from efslp.plates.building.render.pictures import as_photo, draw_car, draw_plate, draw_street, put

RED, BLUE, SILVER = (150, 28, 34), (36, 70, 130), (176, 180, 186)
# The file's name, the plate's text and style, the car's paint, and the view's tilt and turn.
_SCENES = (
    ("european_car.jpg", "KT-482-RW", "european", RED, 0, 12),
    ("green_two_row_car.jpg", "52가/3108", "green", SILVER, -2, 0),
    ("korean_car.jpg", "37무 9254", "korean", BLUE, 5, -28),
    ("us_car.jpg", "7XYB264", "us", (40, 42, 46), -3, 18),
)
_CROPS = (
    ("european_crop.png", "M AX 7351", "european", BLUE, 0, 0),
    ("green_two_row_crop.bmp", "46러/7905", "green", SILVER, 2, 10),
    ("korean_crop.jpg", "128허 4067", "korean", SILVER, -8, 20),
    ("us_crop.jpg", "HGD-5829", "us", RED, 3, 0),
    ("square_crop.jpg", "LS58/PZE", "square", BLUE, -3, 0),
)


def write_samples(folder: Path) -> None:
    labels = ["file,kind,text"]

    def save(name: str, picture: Image.Image, kind: str, text: str) -> None:
        as_photo(picture, seed=len(labels)).save(folder / name, quality=85)
        labels.append(f"{name},{kind},{''.join(filter(str.isalnum, text))}")

    for seed, (name, text, style, paint, tilt, turn) in enumerate(_SCENES):
        scene = draw_street((1024, 720), seed)
        put(scene, draw_car(draw_plate(text, style), paint), (512, 390), 0.38, tilt, turn)
        save(name, _captioned(scene), "scene", text)

    scene = draw_street((1280, 600))
    put(scene, draw_car(draw_plate("BN-736-ZC"), SILVER), (990, 330), 0.22, turn=15)
    put(scene, draw_car(draw_plate("4812 JKL"), BLUE), (370, 340), 0.3)
    save("two_cars.jpg", _captioned(scene), "scene", "4812 JKL")

    for name, text, style, paint, tilt, turn in _CROPS:
        plate = draw_plate(text, style)
        crop = Image.new("RGB", (round(0.7 * plate.width), round(0.6 * plate.height + 60)), paint)
        put(crop, plate, (crop.width / 2, crop.height / 2), 0.6, tilt, turn)
        save(name, crop, "crop", text)
    (folder / "labels.csv").write_text("\n".join(labels) + "\n", "utf-8")


def _captioned(scene: Image.Image) -> Image.Image:
    font = ImageFont.load_default(15)
    ImageDraw.Draw(scene).text((10, scene.height - 8), "rendered, not a photo", "white", font, "ld")
    return scene
