# Whole tables with known entities. docs/evaluating.md explains the keys.
linking/febrl1: {reader: entity_tables, files: [febrl/dataset1.csv], part: dev, permitted: true, options: {fields: [given_name, surname, street_number, address_1, address_2, suburb, postcode, state, date_of_birth], entity: rec_id}}
linking/febrl2: {reader: entity_tables, files: [febrl/dataset2.csv], part: dev, permitted: true, large: true, options: {fields: [given_name, surname, street_number, address_1, address_2, suburb, postcode, state, date_of_birth], entity: rec_id}}
linking/febrl4: {reader: entity_tables, files: [febrl/dataset4b.csv, febrl/dataset4a.csv], part: dev, permitted: true, large: true, options: {fields: [given_name, surname, street_number, address_1, address_2, suburb, postcode, state, date_of_birth], entity: rec_id}}
linking/splink_people: {reader: entity_tables, files: [splink/fake_1000.csv], part: dev, permitted: true, options: {fields: [first_name, surname, dob, city, email], entity: cluster}}
linking/splink_historical: {reader: entity_tables, files: [splink/historical_figures_with_errors_50k.parquet], part: dev, permitted: true, large: true, options: {fields: [first_name, surname, dob, birth_place, postcode_fake, gender, occupation], entity: cluster}}
linking/splink_payments: {reader: entity_tables, files: [splink/transactions_origin.parquet, splink/transactions_destination.parquet], part: dev, permitted: true, large: true, options: {fields: [memo, transaction_date, amount], entity: ground_truth}}
linking/searches_stroke: {reader: entity_tables, files: [literature-searches/stroke/records_pre_merged.csv, literature-searches/stroke/merged_record_ids.csv], part: dev, permitted: true, options: {fields: [title, author, year, journal, volume, pages], entity: ID, gold: [merged_ids]}}
linking/searches_haematology:
  reader: entity_tables
  files: [literature-searches/haematology/records_pre_merged.csv, literature-searches/haematology/merged_record_ids.csv]
  part: dev
  permitted: true
  options: {fields: [title, author, year, journal, volume, pages], entity: ID, gold: [merged_ids]}
linking/searches_cytology:
  reader: entity_tables
  files: [literature-searches/cytology_screening/records_pre_merged.csv, literature-searches/cytology_screening/merged_record_ids.csv]
  part: dev
  permitted: true
  large: true
  options: {fields: [title, author, year, journal, volume, pages], entity: ID, gold: [merged_ids]}
linking/secondstring_birds_kunkel: {reader: name_lists, files: [secondstring/birdKunkel.txt], part: dev, permitted: true, large: true}
linking/secondstring_birds_ny: {reader: name_lists, files: [secondstring/birdNybirdExtracted.txt], part: dev, permitted: true, large: true}
linking/secondstring_birds_scott: {reader: name_lists, files: [secondstring/birdScott2.txt], part: dev, permitted: true}
linking/secondstring_firms: {reader: name_lists, files: [secondstring/business.txt], part: dev, permitted: true}
linking/secondstring_census: {reader: name_lists, files: [secondstring/censusText.txt], part: dev, permitted: true}
linking/secondstring_games: {reader: name_lists, files: [secondstring/gameExtracted.txt], part: dev, permitted: true}
linking/secondstring_parks: {reader: name_lists, files: [secondstring/parks.txt], part: dev, permitted: true}
linking/secondstring_people: {reader: name_lists, files: [secondstring/ucdPeopleCluster.txt], part: dev, permitted: true, large: true}
linking/secondstring_universities: {reader: name_lists, files: [secondstring/vaUniv.txt], part: dev, permitted: true}
linking/ror: {reader: entity_tables, files: [ror/crossref-affiliations.csv], part: dev, permitted: true, large: true, options: {fields: [affiliation], entity: ror_id}}
linking/amazon_google: {reader: entity_tables, files: [er-full-gold/D3/amazon.csv, er-full-gold/D3/gp.csv, er-full-gold/D3/gt.csv], part: dev, options: {fields: [title, manufacturer, price], entity: id, gold: [D1, D2], separator: '#'}}
linking/dblp_acm: {reader: entity_tables, files: [er-full-gold/D4/dblp.csv, er-full-gold/D4/acm.csv, er-full-gold/D4/gt.csv], part: dev, options: {fields: [title, authors, venue, year], entity: id, gold: [D1, D2], separator: '%'}}
linking/childcare: {reader: entity_tables, files: [dedupe-examples/csv_example/csv_example_input_with_true_ids.csv], part: dev, options: {fields: [Site name, Address, Zip, Phone], entity: True Id}}
linking/cora: {reader: entity_tables, files: [er-full-gold/cora/cora.csv, er-full-gold/cora/cora_gt.csv], part: dev, options: {fields: [author, title, venue, year], entity: Entity Id, gold: true, separator: '|'}}
linking/imdb_tmdb: {reader: entity_tables, files: [er-full-gold/D5/imdb.csv, er-full-gold/D5/tmdb.csv, er-full-gold/D5/gt.csv], part: test, options: {fields: [title, name, episodeNumber, seasonNumber, genre_list], entity: id, gold: [D1, D2], separator: '|'}}
linking/affiliations: {reader: entity_tables, files: [leipzig-affiliations/ids.csv, leipzig-affiliations/mapping.csv], part: test, options: {fields: [affil1], entity: id1, gold: true}}
linking/musicbrainz:
  reader: entity_tables
  files: [musicbrainz-20k/table_0.csv, musicbrainz-20k/table_1.csv, musicbrainz-20k/table_2.csv, musicbrainz-20k/table_3.csv, musicbrainz-20k/table_4.csv, musicbrainz-20k/ground_truth.txt]
  part: test
  options: {fields: [title, artist, album, year, length, number], entity: tid, gold: true, stacked: true}
linking/cameras: {reader: entity_tables, files: [sigmod-products/cameras/dataset.csv, sigmod-products/cameras/matches.csv], part: test, options: {fields: [description, brand, model, price], entity: _id, gold: [l_id, r_id]}}
linking/usb_sticks: {reader: entity_tables, files: [sigmod-products/usb-sticks/dataset.csv, sigmod-products/usb-sticks/matches.csv], part: test, options: {fields: [name, brand, size, price], entity: _id, gold: [l_id, r_id]}}
linking/shops: {reader: entity_tables, files: [wdc-shops/harddrivesdirect.csv, wdc-shops/sillworks.csv], part: test, options: {fields: [title, brand, Part Number], entity: cluster_id, separator: ;}}
linking/shops_tweakers: {reader: entity_tables, files: [wdc-shops/tweakers.csv], part: test, large: true, options: {fields: [title, brand, Part Number], entity: cluster_id, separator: ;}}
linking/shops_usaparts: {reader: entity_tables, files: [wdc-shops/usapartsdirect.csv], part: test, options: {fields: [title, brand, Part Number], entity: cluster_id, separator: ;}}
linking/autofj_Amphibian: {reader: entity_tables, files: [autofj/Amphibian/right.csv, autofj/Amphibian/left.csv, autofj/Amphibian/gt.csv], part: dev, permitted: true, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Artwork: {reader: entity_tables, files: [autofj/Artwork/right.csv, autofj/Artwork/left.csv, autofj/Artwork/gt.csv], part: test, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_BasketballTeam: {reader: entity_tables, files: [autofj/BasketballTeam/right.csv, autofj/BasketballTeam/left.csv, autofj/BasketballTeam/gt.csv], part: dev, permitted: true, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_ChristianBishop: {reader: entity_tables, files: [autofj/ChristianBishop/right.csv, autofj/ChristianBishop/left.csv, autofj/ChristianBishop/gt.csv], part: test, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Country: {reader: entity_tables, files: [autofj/Country/right.csv, autofj/Country/left.csv, autofj/Country/gt.csv], part: dev, permitted: true, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Drug: {reader: entity_tables, files: [autofj/Drug/right.csv, autofj/Drug/left.csv, autofj/Drug/gt.csv], part: test, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Enzyme: {reader: entity_tables, files: [autofj/Enzyme/right.csv, autofj/Enzyme/left.csv, autofj/Enzyme/gt.csv], part: dev, permitted: true, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_FootballLeagueSeason: {reader: entity_tables, files: [autofj/FootballLeagueSeason/right.csv, autofj/FootballLeagueSeason/left.csv, autofj/FootballLeagueSeason/gt.csv], part: test, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Galaxy: {reader: entity_tables, files: [autofj/Galaxy/right.csv, autofj/Galaxy/left.csv, autofj/Galaxy/gt.csv], part: dev, permitted: true, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_GovernmentAgency: {reader: entity_tables, files: [autofj/GovernmentAgency/right.csv, autofj/GovernmentAgency/left.csv, autofj/GovernmentAgency/gt.csv], part: test, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Hospital: {reader: entity_tables, files: [autofj/Hospital/right.csv, autofj/Hospital/left.csv, autofj/Hospital/gt.csv], part: dev, permitted: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Magazine: {reader: entity_tables, files: [autofj/Magazine/right.csv, autofj/Magazine/left.csv, autofj/Magazine/gt.csv], part: test, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Monarch: {reader: entity_tables, files: [autofj/Monarch/right.csv, autofj/Monarch/left.csv, autofj/Monarch/gt.csv], part: dev, permitted: true, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Museum: {reader: entity_tables, files: [autofj/Museum/right.csv, autofj/Museum/left.csv, autofj/Museum/gt.csv], part: test, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_NationalFootballLeagueSeason:
  reader: entity_tables
  files: [autofj/NationalFootballLeagueSeason/right.csv, autofj/NationalFootballLeagueSeason/left.csv, autofj/NationalFootballLeagueSeason/gt.csv]
  part: dev
  permitted: true
  large: true
  options: {fields: [title], entity: id, gold: [id_r, id_l]}
linking/autofj_Noble: {reader: entity_tables, files: [autofj/Noble/right.csv, autofj/Noble/left.csv, autofj/Noble/gt.csv], part: test, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Race: {reader: entity_tables, files: [autofj/Race/right.csv, autofj/Race/left.csv, autofj/Race/gt.csv], part: dev, permitted: true, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Reptile: {reader: entity_tables, files: [autofj/Reptile/right.csv, autofj/Reptile/left.csv, autofj/Reptile/gt.csv], part: test, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_ShoppingMall: {reader: entity_tables, files: [autofj/ShoppingMall/right.csv, autofj/ShoppingMall/left.csv, autofj/ShoppingMall/gt.csv], part: dev, permitted: true, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_SoccerLeague: {reader: entity_tables, files: [autofj/SoccerLeague/right.csv, autofj/SoccerLeague/left.csv, autofj/SoccerLeague/gt.csv], part: test, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Song: {reader: entity_tables, files: [autofj/Song/right.csv, autofj/Song/left.csv, autofj/Song/gt.csv], part: dev, permitted: true, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_SportsLeague: {reader: entity_tables, files: [autofj/SportsLeague/right.csv, autofj/SportsLeague/left.csv, autofj/SportsLeague/gt.csv], part: test, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_TelevisionStation: {reader: entity_tables, files: [autofj/TelevisionStation/right.csv, autofj/TelevisionStation/left.csv, autofj/TelevisionStation/gt.csv], part: dev, permitted: true, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Tournament: {reader: entity_tables, files: [autofj/Tournament/right.csv, autofj/Tournament/left.csv, autofj/Tournament/gt.csv], part: test, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
linking/autofj_Venue: {reader: entity_tables, files: [autofj/Venue/right.csv, autofj/Venue/left.csv, autofj/Venue/gt.csv], part: dev, permitted: true, large: true, options: {fields: [title], entity: id, gold: [id_r, id_l]}}
