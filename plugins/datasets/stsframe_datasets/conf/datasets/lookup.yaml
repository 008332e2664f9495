# Queries and a collection, in which some have no partner. docs/evaluating.md explains the keys.
lookup/secondstring_birds_scott: {reader: name_lists, files: [secondstring/birdScott2.txt], part: dev, permitted: true, options: {lonely: 0.33}}
lookup/secondstring_firms: {reader: name_lists, files: [secondstring/business.txt], part: dev, permitted: true, options: {lonely: 0.33}}
lookup/secondstring_census: {reader: name_lists, files: [secondstring/censusText.txt], part: dev, permitted: true, options: {lonely: 0.33}}
lookup/secondstring_games: {reader: name_lists, files: [secondstring/gameExtracted.txt], part: dev, permitted: true, options: {lonely: 0.33}}
lookup/secondstring_parks: {reader: name_lists, files: [secondstring/parks.txt], part: dev, permitted: true, options: {lonely: 0.33}}
lookup/ror: {reader: entity_tables, files: [ror/crossref-affiliations.csv], part: dev, permitted: true, sample: 600, options: {fields: [affiliation], entity: ror_id, examples: 1, lonely: 0.33}}
lookup/amazon_google: {reader: entity_tables, files: [er-full-gold/D3/amazon.csv, er-full-gold/D3/gp.csv, er-full-gold/D3/gt.csv], part: test, options: {fields: [title], entity: id, gold: [D1, D2], separator: '#', lonely: 0.2}}
lookup/dblp_acm: {reader: entity_tables, files: [er-full-gold/D4/dblp.csv, er-full-gold/D4/acm.csv, er-full-gold/D4/gt.csv], part: dev, sample: 600, options: {fields: [title], entity: id, gold: [D1, D2], separator: '%', lonely: 0.2}}
lookup/affiliations: {reader: entity_tables, files: [leipzig-affiliations/ids.csv, leipzig-affiliations/mapping.csv], part: test, sample: 600, options: {fields: [affil1], entity: id1, gold: true, examples: 1, lonely: 0.33}}
lookup/shops: {reader: entity_tables, files: [wdc-shops/usapartsdirect.csv, wdc-shops/sillworks.csv], part: test, sample: 600, options: {fields: [title], entity: cluster_id, separator: ;}}
lookup/autofj_Amphibian: {reader: entity_tables, files: [autofj/Amphibian/right.csv, autofj/Amphibian/left.csv, autofj/Amphibian/gt.csv], part: dev, permitted: true, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Artwork: {reader: entity_tables, files: [autofj/Artwork/right.csv, autofj/Artwork/left.csv, autofj/Artwork/gt.csv], part: test, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_BasketballTeam: {reader: entity_tables, files: [autofj/BasketballTeam/right.csv, autofj/BasketballTeam/left.csv, autofj/BasketballTeam/gt.csv], part: dev, permitted: true, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_ChristianBishop: {reader: entity_tables, files: [autofj/ChristianBishop/right.csv, autofj/ChristianBishop/left.csv, autofj/ChristianBishop/gt.csv], part: test, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Country: {reader: entity_tables, files: [autofj/Country/right.csv, autofj/Country/left.csv, autofj/Country/gt.csv], part: dev, permitted: true, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Drug: {reader: entity_tables, files: [autofj/Drug/right.csv, autofj/Drug/left.csv, autofj/Drug/gt.csv], part: test, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Enzyme: {reader: entity_tables, files: [autofj/Enzyme/right.csv, autofj/Enzyme/left.csv, autofj/Enzyme/gt.csv], part: dev, permitted: true, large: true, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_FootballLeagueSeason: {reader: entity_tables, files: [autofj/FootballLeagueSeason/right.csv, autofj/FootballLeagueSeason/left.csv, autofj/FootballLeagueSeason/gt.csv], part: test, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Galaxy: {reader: entity_tables, files: [autofj/Galaxy/right.csv, autofj/Galaxy/left.csv, autofj/Galaxy/gt.csv], part: dev, permitted: true, large: true, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_GovernmentAgency: {reader: entity_tables, files: [autofj/GovernmentAgency/right.csv, autofj/GovernmentAgency/left.csv, autofj/GovernmentAgency/gt.csv], part: test, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Hospital: {reader: entity_tables, files: [autofj/Hospital/right.csv, autofj/Hospital/left.csv, autofj/Hospital/gt.csv], part: dev, permitted: true, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Magazine: {reader: entity_tables, files: [autofj/Magazine/right.csv, autofj/Magazine/left.csv, autofj/Magazine/gt.csv], part: test, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Monarch: {reader: entity_tables, files: [autofj/Monarch/right.csv, autofj/Monarch/left.csv, autofj/Monarch/gt.csv], part: dev, permitted: true, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Museum: {reader: entity_tables, files: [autofj/Museum/right.csv, autofj/Museum/left.csv, autofj/Museum/gt.csv], part: test, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_NationalFootballLeagueSeason:
  reader: entity_tables
  files: [autofj/NationalFootballLeagueSeason/right.csv, autofj/NationalFootballLeagueSeason/left.csv, autofj/NationalFootballLeagueSeason/gt.csv]
  part: dev
  permitted: true
  large: true
  sample: 300
  options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}
lookup/autofj_Noble: {reader: entity_tables, files: [autofj/Noble/right.csv, autofj/Noble/left.csv, autofj/Noble/gt.csv], part: test, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Race: {reader: entity_tables, files: [autofj/Race/right.csv, autofj/Race/left.csv, autofj/Race/gt.csv], part: dev, permitted: true, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Reptile: {reader: entity_tables, files: [autofj/Reptile/right.csv, autofj/Reptile/left.csv, autofj/Reptile/gt.csv], part: test, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_ShoppingMall: {reader: entity_tables, files: [autofj/ShoppingMall/right.csv, autofj/ShoppingMall/left.csv, autofj/ShoppingMall/gt.csv], part: dev, permitted: true, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_SoccerLeague: {reader: entity_tables, files: [autofj/SoccerLeague/right.csv, autofj/SoccerLeague/left.csv, autofj/SoccerLeague/gt.csv], part: test, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Song: {reader: entity_tables, files: [autofj/Song/right.csv, autofj/Song/left.csv, autofj/Song/gt.csv], part: dev, permitted: true, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_SportsLeague: {reader: entity_tables, files: [autofj/SportsLeague/right.csv, autofj/SportsLeague/left.csv, autofj/SportsLeague/gt.csv], part: test, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_TelevisionStation: {reader: entity_tables, files: [autofj/TelevisionStation/right.csv, autofj/TelevisionStation/left.csv, autofj/TelevisionStation/gt.csv], part: dev, permitted: true, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Tournament: {reader: entity_tables, files: [autofj/Tournament/right.csv, autofj/Tournament/left.csv, autofj/Tournament/gt.csv], part: test, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/autofj_Venue: {reader: entity_tables, files: [autofj/Venue/right.csv, autofj/Venue/left.csv, autofj/Venue/gt.csv], part: dev, permitted: true, sample: 300, options: {lonely: 0.33, fields: [title], entity: id, gold: [id_r, id_l]}}
lookup/banking77: {reader: entity_tables, files: [banking77/train.csv], part: dev, permitted: true, sample: 1500, options: {fields: [text], entity: category, examples: 5, lonely: 0.33}}
lookup/clinc1: {reader: intents, files: [clinc150/data_full.json], part: test, options: {examples: 1, part: test}}
lookup/clinc10: {reader: intents, files: [clinc150/data_full.json], part: test, options: {examples: 10, part: test}}
