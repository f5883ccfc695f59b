TRAITS[Hero] = TRAITS[Exit] = TRAITS[Checkpoint] = Traits("Goals", stands=True)
