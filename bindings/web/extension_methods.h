#pragma once

#include "web/services.h"

namespace webcl::web {

// Gives a class of WebCL a method, or one more form of a method, whose body needs the services.
template <class Receiver, class Result, class... Parameters>
void addMethod(const Services& services, std::string_view name,
               Result (*body)(const Services&, Receiver&, Parameters...)) {
  glue::Realm& realm = services.realm;
  realm.addOverload(glue::Class<Receiver>(realm).prototype().holder(), name,
                    realm.findClass(typeid(Receiver)),
                    glue::detail::Signature<Result, Parameters...>::overload(
                        [&services, body](const glue::Call& call, auto&&... arguments) {
                          return body(services, *static_cast<Receiver*>(call.receiver),
                                      std::forward<decltype(arguments)>(arguments)...);
                        }));
}

}  // namespace webcl::web
