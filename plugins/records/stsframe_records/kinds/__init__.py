"""The kinds of field. A level's three shares are those of `stsframe.Level`.

They were set by hand from what each kind means, and tried on the development tables of
task=linking. A table moves them as far as its own pairs show.
"""

from stsframe_records.kinds import addressee, codes, people, places, quantities, texts

KINDS: dict[str, type] = {
    "text": texts.Text,
    "name": texts.Name,
    "organisation": texts.Organisation,
    "affiliation": texts.Affiliation,
    "person": people.Person,
    "given_name": people.GivenName,
    "surname": people.Surname,
    "addressee": addressee.Addressee,
    "address": places.Address,
    "place": places.Place,
    "postcode": places.Postcode,
    "position": places.Position,
    "email": codes.Email,
    "phone": codes.Phone,
    "identifier": codes.Identifier,
    "code": codes.Code,
    "category": codes.Category,
    "pages": codes.Pages,
    "date": quantities.Date,
    "birth_date": quantities.BirthDate,
    "amount": quantities.Amount,
}
