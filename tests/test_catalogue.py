import re

from tests.catalogue import french, messages_in_source


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_catalogue_holds_exactly_the_messages_in_the_source():
    assert {message.id for message in french()} == {message.id for message in messages_in_source()}


def test_every_message_is_translated_and_keeps_its_placeholders():
    for message in french():
        for english, translated in zip(forms(message.id), forms(message.string), strict=True) if message.id else ():
            assert translated, english
            assert set(re.findall(r"%\S?\w*\)?", translated)) == set(re.findall(r"%\S?\w*\)?", english)), english
