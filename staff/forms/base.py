from typing import Any

from django import forms
from django.template.defaultfilters import filesizeformat
from django.utils.functional import lazy

from cardrules.registry import RULESETS
from common.db.fields import ruleset_choices
from common.language import translate_lazy as _
from common.names import clean_label
from common.problems import Problem


class Form(forms.Form):
    template_name = "staff/parts/form.html"


def size_limit(most_bytes: int) -> dict[str, object]:
    """A file input's attributes, by which the page's script refuses a larger file."""
    limit = lazy(filesizeformat, str)(most_bytes)
    return {"data-most": most_bytes, "data-too-large": _("This file is over {limit}.", limit=limit)}


class DayField(forms.DateField):
    def __init__(self, **options: Any) -> None:
        picker = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
        super().__init__(input_formats=["%Y-%m-%d"], widget=picker, **options)


class TextField(forms.CharField):
    """Several lines. A browser counts a line break as one character, and sends it as two."""

    def __init__(self, rows: int, attrs: dict[str, str] | None = None, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows, **(attrs or {})}), **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LabelField(forms.CharField):
    """A name that is fit to be shown anywhere."""

    def __init__(self, longest: int, **options: Any) -> None:
        super().__init__(max_length=longest, **options)
        self.longest = longest

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        try:
            return clean_label(text, self.longest) if text else ""
        except Problem as problem:
            raise forms.ValidationError(problem.detail) from None


class NewPasswordField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": "new-password"})
        super().__init__(strip=False, widget=widget, **options)


class IdsField(forms.TypedMultipleChoiceField):
    """Any numbers that a database could look up."""

    def valid_value(self, value: str) -> bool:
        return value.isascii() and value.isdigit() and len(value) < 19


class RulesetField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(label=_("Ruleset"), choices=ruleset_choices, coerce=RULESETS.get)


class PastedOrUploadedForm(Form):
    """Text that may come either way."""

    max_bytes: int
    file = forms.FileField(required=False, allow_empty_file=True)
    text = TextField(6, {"spellcheck": "false"}, required=False, strip=False)

    def contents(self) -> list[bytes | str]:
        """Of a file, one byte past the limit is enough for its reader to refuse it."""
        text, file = self.cleaned_data.get("text", ""), self.cleaned_data.get("file")
        return [
            *([text] if text.strip() else []),
            *([file.read(self.max_bytes + 1)] if file else []),
        ]
